/** @file An entrant's public name and secret link. */

import { card, muted } from "../ui/blocks.js";
import { button, field } from "../ui/controls.js";
import { copyable } from "../ui/copy.js";
import { fill, h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { go } from "../ui/view.js";
import { owner } from "./api.js";
import { token } from "./token.js";

/** @type {(me: import("../types.js").LeagueOwner, onRenamed: () => void) => Element} */
export function accountCard({ name, public_name }, onRenamed) {
  const status = h("div", { class: "stack", role: "status" });
  const input = h("input", { type: "text", value: public_name, required: true });

  /** @param {Event} event */
  async function rename(event) {
    event.preventDefault();
    try {
      input.value = await owner.setName(input.value);
      fill(status, `Others now see you as ${input.value}.`);
      onRenamed();
    } catch (error) {
      fill(status, h("p", { class: "bad" }, sentence(/** @type {Error} */ (error).message)));
    }
  }

  async function replace() {
    if (!confirm("Your present link will stop working. Replace it?")) return;
    const link = `${location.origin}/#/me/${await owner.replaceToken()}`;
    fill(status, "Keep this link; it is shown only now.", copyable(link));
  }

  function signOut() {
    token.replace(token.get(), "");
    go("");
  }

  return card(
    "stack league-card",
    h("h2", {}, "Name and link"),
    h(
      "form",
      { class: "row", onsubmit: rename },
      field("The name that others see", input),
      button("check", "Save", () => {}, { type: "submit" }),
    ),
    muted(`The organiser knows you as ${name}.`),
    h(
      "div",
      { class: "wrap row" },
      button("undo", "Replace my link", replace),
      button("close", "Sign out", signOut),
    ),
    status,
  );
}
