/** @file One captioned maze of a replay. */

import { warning } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count, seconds } from "../ui/format.js";
import { runAt } from "./contest.js";
import { motionsAt } from "./frames.js";
import { bestOf, outcomeOf } from "./outcome.js";
import { runDrawing } from "./run-drawing.js";

/** @import { RunReplay } from "../types.js" */
/** @import { Moment, Shows } from "./run-drawing.js" */

/**
 * @param {RunReplay} replay
 * @param {Shows} shows
 * @param {import("./axis.js").Axis} axis
 */
export function pane(replay, shows, axis) {
  const title = { maze: "The maze", knowledge: "What it knew", both: replay.bot }[shows];
  const run = runDrawing(replay, shows, title, axis.isClock);
  const note = h("small", { class: "muted" });
  const progress = h("span", { class: "pane-moves" });
  const outdated = warning("This drawing may be old: the bot drew more than its record kept.");
  outdated.hidden = true;
  const element = h(
    "figure",
    { class: "pane" },
    h(
      "figcaption",
      {},
      h("div", { class: "wrap" }, h("h2", {}, title), note),
      shows !== "maze" && progress,
    ),
    run.element,
    shows !== "maze" && outdated,
  );

  /** @type {(tick: number, duration: number) => Promise<void>} */
  const show = (tick, duration) => {
    const moment = axis.momentAt(replay, tick);
    const { drawingsCut, frames } = replay;
    outdated.hidden =
      motionsAt(replay, moment.frame) < (drawingsCut ?? Infinity) ||
      moment.frame === frames.length - 1;
    note.textContent = shows === "maze" ? bestOf(replay) : outcomeOf(replay);
    progress.textContent = progressAt(replay, moment);
    return run.show(moment, duration);
  };
  return { element, show };
}

/** @type {(replay: RunReplay, moment: Moment) => string} */
function progressAt({ frames, contest }, { frame, time }) {
  if (!contest || time === undefined) return count(frames[frame].moves, "move");
  const run = runAt(contest, time);
  return run ? `Run ${run.index + 1} · ${seconds(run.elapsed)}` : "At the start";
}
