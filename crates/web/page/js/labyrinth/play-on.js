/** @file Choosing who plays on from a position. */

import { labyrinth, lobby } from "../api.js";
import { button, field, form, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/view.js";
import { avatarIcon } from "./art/pieces.js";

/** @import { Game } from "./game.js" */

const HUMAN = "human";

/**
 * @param {Game} game
 * @param {number} frame
 */
export async function offerToPlayOn(game, frame) {
  const [{ bots }, { scene, mover }] = await Promise.all([
    lobby(),
    labyrinth.frame(game.source, frame),
  ]);
  const survivors = scene.pieces.map(({ seat }) => seat);
  const next = survivors.indexOf(mover ?? 0);
  const seats = [...survivors.slice(next), ...survivors.slice(0, next)];

  /** @type {[string | number, string][]} */
  const options = [[HUMAN, "You"], ...bots.entries()];
  const pickers = seats.map((seat) =>
    select(
      options,
      seat === mover ? HUMAN : Math.max(0, bots.indexOf(game.log.players[seat].name)),
    ),
  );
  const rows = seats.map((seat, index) => {
    const label = h("span", { class: "seat" }, avatarIcon(game.styles[seat]), game.name(seat));
    return field(label, pickers[index]);
  });

  const start = async () => {
    const source = await labyrinth.start({
      start: { resume: { source: game.source, frame } },
      seats: pickers.map(({ value }) => (value === HUMAN ? null : Number(value))),
    });
    go(`labyrinth/${source}`);
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": "Play from here", onclose: () => dialog.remove() },
    form(
      "play-on",
      start,
      h("h2", {}, "Play from here"),
      h("p", { class: "muted" }, "Take one seat, or leave them all to bots. The first is to move."),
      ...rows,
      h(
        "div",
        { class: "button-row" },
        button("close", "Cancel", () => dialog.close()),
        h("button", { class: "button primary" }, "Start"),
      ),
    ),
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
