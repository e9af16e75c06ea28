/** @file The observer: stepping through a game, recorded or live, with its goals on show. */

import { labyrinth } from "../api.js";
import { button } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/keys.js";
import { PLAYBACK_KEYS, Playback } from "../ui/playback.js";
import { GameLayout } from "./layout.js";
import { offerToPlayOn } from "./play-on.js";
import { resultCard } from "./result.js";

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
  const layout = new GameLayout(game, (frame) => playback.seek(frame));
  const status = h("h2");
  const outcome = h("div");
  const save = h("a", { class: "button" }, icon("save"), "Save");
  const playOn = button("play", "Play from here", () => offerToPlayOn(game, playback.frame));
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
    await layout.show(number, frame, 0.85 * duration);
    const step = game.log.steps[number - 1];
    if (duration > 0 && step.collected) layout.board.pieces.ripple(step.seat);
    status.textContent = frame.mover === null ? "Game over" : `${game.name(frame.mover)} to move`;
    const href = labyrinth.stateUrl(game.source, number);
    set(save, { href, download: `labyrinth-turn-${number}.json` });
    playOn.disabled = frame.mover === null;
    const result = number === game.lastFrame && game.log.result;
    fill(outcome, result && resultCard(game, result, ...onwards));
  };
  const timeline = { last: game.lastFrame, frameMs: FRAME_MS, show, isLive: () => game.log.live };
  const playback = new Playback(timeline, signal);
  bindKeys({ s: () => save.click() }, signal);

  async function run() {
    const isBroadcast = kind !== "file" && !query.has("frame");
    await playback.seek(isBroadcast && game.log.live ? Infinity : Number(query.get("frame")) || 0);
    if (isBroadcast) playback.play();
    while (game.log.live) {
      const shownAsLast = game.lastFrame;
      await game.update(signal);
      playback.extend(game.lastFrame);
      // The result can come later than the last step.
      if (game.lastFrame === shownAsLast && playback.frame === shownAsLast)
        await show(shownAsLast, 0);
    }
  }

  fill(
    layout.actions,
    h(
      "section",
      { class: "card observer" },
      h(
        "div",
        { class: "observer-status" },
        layout.spare.element,
        h("div", {}, status, h("p", {}, "The spare tile")),
      ),
      playback.element,
      h("div", { class: "button-row" }, save, playOn),
    ),
    outcome,
  );
  const content = layout.render([...PLAYBACK_KEYS, [["S"], "save"]], back);
  return { title: game.title, section: "watch", content, run };
}
