/** @file An entrant's own page, which its secret link opens: uploads, code and output. */

import { buttonRow, card, muted, notice, sheet, warning } from "../ui/blocks.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { list, sentence } from "../ui/format.js";
import { forward, go } from "../ui/view.js";
import { league, owner, token } from "./api.js";
import { entrantCards } from "./entrant.js";
import { replayLink } from "./tables.js";

/** @import { LeagueOutput } from "../types.js" */
/** @import { GameKind } from "./tables.js" */

/** The server closes the connection on a longer upload, and a browser would not show its answer. */
const MAX_UPLOAD_MB = 8;

/** @type {import("../ui/view.js").View} */
export async function ownerView({ id: given, signal }) {
  if (given) {
    token.set(given);
    // The token leaves the address bar and the history.
    return forward("me");
  }
  if (!token.get()) {
    const content = notice("Open your link", "The organiser gives each entrant a secret link.");
    return { title: "My bot", section: "me", content };
  }
  const [{ game, frozen }, { id, name, languages, outputs }] = await Promise.all([
    league.home(),
    owner.read(),
  ]);
  const cards = await entrantCards(game, String(id), true, signal);
  const content = sheet(
    h("h1", {}, name),
    frozen
      ? warning("The entries are frozen for the final.")
      : uploadCard(languages, cards.refresh),
    cards.element,
    outputCard(game, outputs),
    linkCard(),
  );
  return { title: name, section: "me", content, run: cards.run };
}

/** @type {(languages: string[], onEntered: () => void) => Element} */
function uploadCard(languages, onEntered) {
  const status = h("div", { role: "status" });
  const input = h("input", { type: "file", hidden: true, onchange: () => upload() });
  const choose = button("upload", "Upload a bot", () => input.click(), { class: "button primary" });

  async function upload() {
    const file = input.files?.[0];
    if (!file) return;
    choose.disabled = true;
    fill(status, `Building and trying ${file.name}…`);
    try {
      if (file.size > MAX_UPLOAD_MB << 20)
        throw new Error(`an upload is at most ${MAX_UPLOAD_MB} MB`);
      const { version, build, run } = await owner.upload(file);
      const commands = `${build ? `Built with: ${build}\n` : ""}Run as: ${run}`;
      fill(status, h("p", {}, `Version ${version} has entered.`), h("pre", {}, commands));
      onEntered();
    } catch (error) {
      const [first, ...rest] = /** @type {Error} */ (error).message.split("\n");
      const details = rest.length > 0 && h("pre", {}, rest.join("\n"));
      fill(status, h("p", { class: "bad" }, `Not entered. ${sentence(first)}`), details);
    }
    choose.disabled = false;
    input.value = "";
  }

  return card(
    "stack league-card",
    h(
      "p",
      {},
      `One source file or a zip, in any of ${list(languages)}. If it does not work, your last version plays on.`,
    ),
    h("div", {}, choose, input),
    status,
    h(
      "pre",
      {},
      `curl -T bot.py -H "Authorization: Bearer $TOKEN" ${location.origin}/api/league/me/uploads/`,
    ),
    muted("TOKEN is the last part of your link."),
  );
}

/** @type {(game: GameKind, outputs: LeagueOutput[]) => Element} */
function outputCard(kind, outputs) {
  /** @param {LeagueOutput} output */
  const item = ({ game, ejected, text }) =>
    h(
      "details",
      {},
      h(
        "summary",
        { class: ejected ? "clipped bad" : "clipped" },
        `${game}: ${text.trim().slice(0, 200).split("\n")[0]}`,
      ),
      h(
        "p",
        { class: "row" },
        "Replay ",
        replayLink(kind, game),
        iconButton("save", `Download the record of ${game}`, () => owner.download(`games/${game}`)),
      ),
      h("pre", {}, text),
    );
  const items = h("div", {}, ...outputs.map(item));
  const reload = async () => fill(items, ...(await owner.read()).outputs.map(item));
  return card(
    "stack league-card",
    h(
      "header",
      { class: "row" },
      h("h2", {}, "Output and ejections"),
      iconButton("rotateRight", "Reload", reload),
    ),
    muted("Only you see these. A downloaded record opens with maze web."),
    items,
  );
}

function linkCard() {
  const shown = h("div", { role: "status" });
  async function replace() {
    if (!confirm("Your present link will stop working. Replace it?")) return;
    token.set(await owner.replaceToken());
    fill(
      shown,
      "Keep this link; it is shown only now.",
      h("pre", {}, `${location.origin}/#/me/${token.get()}`),
    );
  }
  function signOut() {
    token.forget();
    go("");
  }
  const buttons = [
    button("undo", "Replace my link", replace),
    button("close", "Sign out", signOut),
  ];
  return card("stack league-card", buttonRow(...buttons), shown);
}
