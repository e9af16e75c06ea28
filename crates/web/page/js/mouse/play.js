/** @file Playing the hidden maze. The page is sent only what the mouse has seen. */

import { mouse } from "../api.js";
import { buttonRow, card, muted, warning } from "../ui/blocks.js";
import { button, keyLegend } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/keys.js";
import { every, queue } from "../ui/tasks.js";
import { MazeDrawing } from "./maze-drawing.js";
import { bestOf } from "./outcome.js";
import { runDrawing } from "./run-drawing.js";

/** @import { RunReplay, Key, PlayerView } from "../types.js" */

const MOVE_MS = 90;
const BUMP_MS = 160;
const POLL_MS = 1000;
/** @type {Key[]} */
const ACTIONS = ["forward", "left", "right", "quit"];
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
  const centre = h("div", { class: "centre" }, drawing.frame);
  const moves = h("div", { class: "muted move-count" });
  const status = h("p", { class: "muted", role: "status" });

  async function show() {
    drawing.show(view.seen);
    fill(moves, h("strong", {}, formatNumber(view.moves)), view.moves === 1 ? "move" : "moves");
    fill(status, describe(view));
    const moved = drawing.move(view.position, view.bumped ? 0 : MOVE_MS);
    if (view.bumped) drawing.bump(BUMP_MS);
    if (!view.over) return;
    const [replay] = await Promise.all([mouse.replay(id), moved]);
    const whole = runDrawing(replay, "maze", "The whole maze, with your route and a shortest one");
    await whole.show({ frame: replay.frames.length - 1 }, 0);
    fill(centre, whole.element);
    fill(actions, resultCard(id, replay));
  }

  // One request at a time, so that keys count in the order in which they were pressed.
  const inOrder = queue();
  /** Catches up with moves from another tab, or whose answer was lost. */
  async function refresh() {
    const latest = await mouse.view(id);
    if (latest.actions === view.actions && latest.over === view.over) return;
    view = latest;
    await show();
  }
  /** @param {Key} key */
  const press = (key) => () =>
    inOrder(async () => {
      if (view.over) return;
      view = await mouse.press(id, view.actions, key).catch(async (error) => {
        if (error.isConflict) await refresh();
        throw error;
      });
      await show();
    });
  const [forward, left, right, quit] = ACTIONS.map(press);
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

  const controls = card(
    "stack steering",
    moves,
    status,
    h(
      "div",
      { class: "pad" },
      button("turnLeft", "Left", left),
      button("up", "Forward", forward, { class: "button primary" }),
      button("turnRight", "Right", right),
    ),
    button("flag", "Give up", quit, { class: "button quiet muted" }),
  );
  const actions = h("div", { class: "stack actions" }, controls);
  const content = h(
    "div",
    { class: "game-layout hidden-maze" },
    aboutCard(view),
    centre,
    h("div", { class: "side" }, actions),
    keyLegend(KEYS),
  );
  await drawing.move(view.position, 0);

  async function run() {
    await inOrder(show);
    await every(POLL_MS, signal, () => inOrder(refresh).then(() => !view.over));
  }
  return { title: "Hidden maze", section: "play", content, run };
}

/** @param {PlayerView} view */
function describe({ position: { bearing }, bumped }) {
  if (bumped) return h("span", { class: "bad" }, "The way is blocked. That was not a move.");
  return `Facing ${HEADINGS[bearing / 2]}`;
}

/** @param {PlayerView} view */
function aboutCard({ mazeName, seen: { kind, width, height }, solvable }) {
  const senses = kind === "blocks" ? "the square ahead" : "the walls ahead and beside you";
  return card(
    "stack about",
    h("header", {}, h("h1", {}, "Hidden maze"), muted(`${width}×${height} · ${mazeName}`)),
    h(
      "p",
      {},
      `Reach the cheese in the fewest moves. You see only ${senses}, and each step or turn is one move.`,
    ),
    !solvable && warning("No route reaches the goal from this start."),
  );
}

/**
 * @param {string} source
 * @param {RunReplay} replay
 */
function resultCard(source, replay) {
  const { moves, totalMoves } = replay;
  return h(
    "section",
    { class: "card stack result", role: "status" },
    h("div", { class: "result-icons" }, icon(moves === null ? "flag" : "trophy")),
    h("h2", {}, `You ${moves === null ? "lost after" : "won in"} ${count(totalMoves, "move")}`),
    muted(`${bestOf(replay)}${replay.shortest === null ? "" : ", along the dotted line"}.`),
    buttonRow(
      h("a", { class: "button", href: `#/run/${source}?rival=scout` }, icon("eye"), "Race a bot"),
      h("a", { class: "button primary", href: "#/" }, icon("plus"), "New maze"),
    ),
  );
}
