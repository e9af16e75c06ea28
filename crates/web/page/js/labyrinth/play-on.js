/** @file Choosing who plays on from a position. */

import { labyrinth, lobby } from "../api.js";
import { buttonRow, muted, warning } from "../ui/blocks.js";
import { button, field, form, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { list } from "../ui/format.js";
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

  /** @type {import("../ui/controls.js").Option[]} */
  const options = [["", "Choose a player"], [HUMAN, "You"], ...bots.entries()];
  // A saved state names no players, and the human is not a bot, so default to the first bot.
  const isSavedState = game.source.startsWith("file-") && game.log.number === null;
  const pickers = seats.map((seat) => {
    const { name } = game.log.players[seat];
    const same = isSavedState || name === HUMAN ? 0 : bots.indexOf(name);
    return select(options, seat === mover ? HUMAN : same, { required: true });
  });
  const absent = seats
    .filter((_, index) => pickers[index].value === "")
    .map((seat) => game.log.players[seat].name);
  const advice = `This server does not offer ${list(absent)}. Choose who plays instead, or start maze web with --bot.`;
  const rows = seats.map((seat, index) => {
    const label = h("span", { class: "row seat" }, avatarIcon(game.styles[seat]), game.name(seat));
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
      "stack play-on",
      start,
      h("h2", {}, "Play from here"),
      muted("Take one seat, or leave them all to bots. The first is to move."),
      ...rows,
      absent.length > 0 && warning(advice),
      buttonRow(
        button("close", "Cancel", () => dialog.close()),
        h("button", { class: "button primary" }, "Start"),
      ),
    ),
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
