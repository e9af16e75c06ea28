/** @file Playing the hidden maze. The page is sent only what the mouse has seen. */

import { mouse } from "../api.js";
import { button, keyLegend } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/keys.js";
import { zoomable } from "../ui/zoom.js";
import { LEGIBLE_SIDE, MazeDrawing } from "./maze-drawing.js";
import { shortestOf } from "./outcome.js";
import { RunDrawing } from "./run-drawing.js";

/** @import { RunReplay, Key, PlayerView } from "../types.js" */

const MOVE_MS = 90;
const BUMP_MS = 160;
const HEADINGS = ["north", "east", "south", "west"];

/** @type {[string[], string][]} */
const KEYS = [
  [["↑", "8"], "forward"],
  [["←", "4"], "turn left"],
  [["→", "6"], "turn right"],
  [["X"], "give up"],
];

/** @type {import("../ui/view.js").View} */
export async function playRunView({ id, signal }) {
  let view = await mouse.view(id);
  const drawing = new MazeDrawing(view.seen, "What you have seen of the maze");
  const centre = h(
    "div",
    { class: "centre" },
    zoomable(drawing.element, drawing.side, LEGIBLE_SIDE),
  );
  const moves = h("div", { class: "move-count" });
  const status = h("p", { role: "status" });

  async function show() {
    drawing.show(view.seen);
    fill(moves, h("strong", {}, formatNumber(view.moves)), view.moves === 1 ? "move" : "moves");
    fill(status, describe(view));
    const moved = view.bumped ? drawing.bump(BUMP_MS) : drawing.move(view.position, MOVE_MS);
    if (!view.over) return;
    const [replay] = await Promise.all([mouse.replay(id), moved]);
    const run = new RunDrawing(
      replay,
      "maze",
      "The whole maze, with your route and a shortest one",
    );
    await run.show(replay.frames.length - 1, 0);
    fill(centre, zoomable(run.drawing.element, drawing.side, LEGIBLE_SIDE));
    fill(actions, resultCard(id, replay));
  }

  // Keys are sent one at a time, so that they count in the order in which they were pressed.
  let sent = Promise.resolve();
  /** @param {Key} key */
  const press = (key) => () => {
    const send = async () => {
      if (view.over) return;
      view = await mouse.press(id, key);
      await show();
    };
    sent = sent.then(send, send);
  };
  const [forward, left, right, quit] = [
    press("forward"),
    press("left"),
    press("right"),
    press("quit"),
  ];
  bindKeys(
    {
      ArrowUp: forward,
      8: forward,
      ArrowLeft: left,
      4: left,
      ArrowRight: right,
      6: right,
      x: quit,
    },
    signal,
  );

  const controls = h(
    "section",
    { class: "card steering" },
    moves,
    status,
    h(
      "div",
      { class: "pad" },
      button("turnLeft", "Left", left),
      button("up", "Forward", forward, { class: "button primary" }),
      button("turnRight", "Right", right),
    ),
    button("flag", "Give up", quit, { class: "button quiet" }),
  );
  const actions = h("div", { class: "actions" }, controls);
  const content = h(
    "div",
    { class: "game-layout hidden-maze" },
    aboutCard(view),
    centre,
    h("div", { class: "side" }, actions),
    keyLegend(KEYS),
  );
  await drawing.move(view.position, 0);
  return { title: "Hidden maze", section: "play", content, run: show };
}

/** @param {PlayerView} view */
function describe({ position: { bearing }, bumped }) {
  if (bumped) return h("span", { class: "bad" }, "The way is blocked. That was not a move.");
  return `Facing ${HEADINGS[bearing / 2]}`;
}

/** @param {PlayerView} view */
function aboutCard({ mazeName, seen: { kind, width, height }, solvable }) {
  const senses = kind === "blocks" ? "the square ahead" : "the walls ahead and beside you";
  return h(
    "section",
    { class: "card about" },
    h(
      "header",
      {},
      h("h1", {}, "Hidden maze"),
      h("p", { class: "muted" }, `${width}×${height} · ${mazeName}`),
    ),
    h(
      "p",
      {},
      `Reach the cheese in the fewest moves. You see only ${senses}, and each step or turn is one move.`,
    ),
    !solvable && h("p", { class: "warning" }, "No route reaches the goal from this start."),
  );
}

/**
 * @param {string} source
 * @param {RunReplay} replay
 */
function resultCard(source, replay) {
  const { moves, total_moves } = replay.outcome;
  return h(
    "section",
    { class: "card result", role: "status" },
    h("div", { class: "result-icons" }, icon(moves === null ? "flag" : "trophy")),
    h("h2", {}, `You ${moves === null ? "lost after" : "won in"} ${count(total_moves, "move")}`),
    h(
      "p",
      {},
      `${shortestOf(replay)}${replay.shortest === null ? "" : ", along the dotted line"}.`,
    ),
    h(
      "div",
      { class: "button-row" },
      h("a", { class: "button", href: `#/run/${source}?rival=scout` }, icon("eye"), "Race a bot"),
      h("a", { class: "button primary", href: "#/" }, icon("plus"), "New maze"),
    ),
  );
}
