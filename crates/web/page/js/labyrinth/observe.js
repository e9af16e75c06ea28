/** @file The observer: stepping through a game, recorded or live, with its goals on show. */

import { labyrinth } from "../api.js";
import { button } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/keys.js";
import { TRANSPORT_KEYS, Transport } from "../ui/transport.js";
import { offerToPlayOn } from "./play-on.js";
import { Stage } from "./stage.js";
import { verdictCard } from "./verdict.js";

/** @import { Page, Visit } from "../ui/view.js" */
/** @import { Game } from "./game.js" */

const FRAME_MS = 1200;

/**
 * @param {Game} game
 * @param {Visit} visit
 * @param {Element} [back] A link to where the game came from.
 * @returns {Promise<Page>}
 */
export async function observerPage(game, { query, signal }, back) {
  const stage = new Stage(game, (frame) => transport.seek(frame));
  const status = h("h2");
  const outcome = h("div");
  const save = h("a", { class: "button" }, icon("save"), "Save");
  const playOn = button("play", "Play from here", () => offerToPlayOn(game, transport.frame));
  const [kind, id] = game.source.split("-");
  const next = h(
    "a",
    { class: "button", href: `#/live?after=${id}` },
    icon("eye"),
    "Watch the next game",
  );
  const onwards = kind === "live" ? [next] : [];

  /** @type {(number: number, duration: number) => Promise<void>} */
  const show = async (number, duration) => {
    const frame = await labyrinth.frame(game.source, number);
    await stage.show(number, frame, 0.85 * duration);
    const step = game.log.steps[number - 1];
    if (duration > 0 && step.collected) stage.board.pieces.celebrate(step.seat);
    status.textContent = frame.mover === null ? "Game over" : `${game.name(frame.mover)} to move`;
    const href = labyrinth.stateUrl(game.source, number);
    set(save, { href, download: `labyrinth-turn-${number}.json` });
    playOn.disabled = frame.mover === null;
    const verdict = number === game.lastFrame && game.log.verdict;
    fill(outcome, verdict && verdictCard(game, verdict, ...onwards));
  };
  const reel = { last: game.lastFrame, frameMs: FRAME_MS, show, isLive: () => game.log.live };
  const transport = new Transport(reel, signal);
  bindKeys({ s: () => save.click() }, signal);

  async function run() {
    const isBroadcast = kind !== "file" && !query.has("frame");
    await transport.seek(isBroadcast && game.log.live ? Infinity : Number(query.get("frame")) || 0);
    if (isBroadcast) transport.play();
    while (game.log.live) {
      const shownAsLast = game.lastFrame;
      await game.catchUp(signal);
      transport.extend(game.lastFrame);
      // The verdict can come later than the last step.
      if (game.lastFrame === shownAsLast && transport.frame === shownAsLast)
        await show(shownAsLast, 0);
    }
  }

  fill(
    stage.desk,
    h(
      "section",
      { class: "card observer" },
      h(
        "div",
        { class: "observer-status" },
        stage.spare.element,
        h("div", {}, status, h("p", {}, "The spare tile")),
      ),
      transport.element,
      h("div", { class: "button-row" }, save, playOn),
    ),
    outcome,
  );
  const content = stage.layOut([...TRANSPORT_KEYS, [["S"], "save"]], back);
  return { title: game.title, section: "watch", content, run };
}
