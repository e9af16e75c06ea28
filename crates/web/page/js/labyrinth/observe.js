/** @file The observer: stepping through a game, recorded or live, with its goals on show. */

import { labyrinth } from "../api.js";
import { buttonRow, card, muted } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/keys.js";
import { outputPanel } from "../ui/output.js";
import { PLAYBACK_KEYS, Playback } from "../ui/playback.js";
import { ANALYSIS_KEYS, Analysis } from "./analysis.js";
import { avatarIcon } from "./art/pieces.js";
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
export async function observerPage(game, visit, back) {
  const { query, signal } = visit;
  const layout = new GameLayout(game, (frame) => playback.seek(frame));
  const analysis = new Analysis(game, layout, (frame) => playback.seek(frame), signal);
  const status = h("h2", { class: "clipped" });
  const outcome = h("div");
  const output = outputPanel("Output", ({ frame, seat }) => [
    game.turnAt(frame),
    seat !== null && avatarIcon(game.styles[seat]),
  ]);
  analysis.onMistake = (frame) => output.show(game.log.stderr, frame);
  const save = button("save", "Save", () => labyrinth.save(game.source, playback.frame));
  const playOn = button("play", "Play from here", () => offerToPlayOn(game, playback.frame));
  playOn.hidden = "league" in document.body.dataset;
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
    analysis.clear();
    await layout.show(number, frame, 0.85 * duration);
    output.show(game.log.stderr, number);
    analysis.show(number, frame);
    const step = game.log.steps[number - 1];
    if (duration > 0 && step.collected) layout.board.pieces.ripple(step.seat);
    const isLast = number === game.lastFrame;
    const awaited = isLast && game.log.live ? game.log.waitingFor : null;
    const mover = frame.mover === null ? "Game over" : `${game.name(frame.mover)} to move`;
    status.textContent = awaited === null ? mover : `Waiting for ${game.name(awaited)}`;
    playOn.disabled = frame.mover === null;
    const isOver = !game.log.live && (game.log.result !== null || kind !== "file");
    fill(outcome, isLast && isOver && resultCard(game, ...onwards));
  };
  const timeline = {
    last: game.lastFrame,
    frameMs: FRAME_MS,
    show,
    isLive: () => game.log.live,
    format: (/** @type {number} */ frame) => formatNumber(game.turnAt(frame)),
  };
  const playback = new Playback(timeline, visit);
  analysis.position = () => playback.frame;
  bindKeys({ s: () => save.click() }, signal);

  async function run() {
    const isBroadcast = kind !== "file" && !query.has("frame");
    const beforeTurn = game.log.steps.findIndex(({ turn }) => `${turn}` === query.get("turn"));
    if (beforeTurn >= 0) analysis.asked = beforeTurn;
    await playback.seek(
      isBroadcast && game.log.live ? Infinity : Number(query.get("frame") ?? beforeTurn) || 0,
    );
    if (isBroadcast) playback.play();
    await game.follow(signal, () => playback.extend(game.lastFrame));
    await analysis.start();
    if (!isBroadcast) layout.comment.scrollIntoView({ block: "nearest" });
  }

  fill(
    layout.actions,
    card(
      "stack observer",
      h(
        "div",
        { class: "row observer-status" },
        layout.spare.element,
        h("div", {}, status, muted("The spare tile")),
      ),
      playback.element,
      buttonRow(save, playOn),
    ),
    outcome,
  );
  const content = layout.render(
    [...PLAYBACK_KEYS, ...ANALYSIS_KEYS, [["S"], "save"]],
    back,
    output.element,
  );
  return {
    title: [game.title, game.heading].filter(Boolean).join(" · "),
    section: "watch",
    content,
    run,
  };
}
