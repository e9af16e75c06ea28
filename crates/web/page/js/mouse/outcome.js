/** @file How a run went, in words. */

import { count } from "../ui/format.js";

/** @import { RunRow, RunReplay, RunEnding } from "../types.js" */

/** @type {Record<RunEnding, string>} */
const ENDINGS = {
  goal: "Solved",
  exit: "Left",
  crash: "Crashed",
  limit: "Hit a limit",
  timeout: "Timed out",
  forbidden: "Broke a rule",
  memory: "Used too much memory",
  processes: "Had too many processes",
  disk: "Used too much disk",
  output: "Wrote too much",
};

/**
 * A run that goes on past the goal is solved however it ends.
 * @param {RunRow} row
 */
export function endingOf({ ending, moves }) {
  if (moves === null) return ENDINGS[ending];
  return ["goal", "exit"].includes(ending)
    ? "Solved"
    : `Solved, then ${ENDINGS[ending].toLowerCase()}`;
}

/** @param {RunReplay} replay */
export function outcomeOf({ outcome: { ending, moves, total_moves, score } }) {
  if (moves === null) return `${ENDINGS[ending]} after ${count(total_moves, "move")}, unsolved`;
  return `Solved in ${count(moves, "move")}${score === null ? "" : ` · mms score ${Number(score.toFixed(2))}`}`;
}

/** @param {RunReplay} replay */
export const shortestOf = ({ shortest }) =>
  shortest === null
    ? "No route reaches the goal"
    : `The shortest route takes ${count(shortest, "move")}`;
