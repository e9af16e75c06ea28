/** @file How a run went, in words. */

import { count, formatNumber, seconds } from "../ui/format.js";

/** @import { RunRow, RunReplay, RunEnding, ScoreParts } from "../types.js" */

/** @type {Record<RunEnding, string>} */
const ENDINGS = {
  goal: "Solved",
  exit: "Gave up",
  crash: "Crashed",
  limit: "Hit a limit",
  timeout: "Timed out",
  forbidden: "Broke a rule",
  over: "Used up its contest",
  memory: "Used too much memory",
  processes: "Had too many processes",
  disk: "Used too much disk",
  output: "Wrote too much",
};

/**
 * A run that goes on past the goal is solved however it ends.
 * @param {RunRow} row
 */
export function endingOf({ ending, result, failed }) {
  if (result === null) return ENDINGS[ending];
  return failed ? `Solved, then ${ENDINGS[ending].toLowerCase()}` : "Solved";
}

/**
 * Rounds `parts` to three decimals. A penalty takes up the rounding error, so that they add up to
 * `score` as it is shown.
 * @type {(score: number, parts: ScoreParts) => ScoreParts}
 */
export function roundParts(score, parts) {
  const [total, run, touches] = [score, parts.run, parts.touches].map((it) => +it.toFixed(3));
  const search = parts.search && Math.max(0, total - run - touches);
  return { run, search, touches: Math.abs(total - run - search) };
}

/** @type {(score: number, parts: ScoreParts) => string} */
export function sumOf(score, parts) {
  const terms = Object.entries(roundParts(score, parts)).map(
    ([name, time]) => `${name}\u00a0${time.toFixed(3)}`,
  );
  return `${seconds(score)} = ${terms.join(" + ")}`;
}

/** @param {RunReplay} replay */
export function outcomeOf({ status, isAborted, ending, moves, totalMoves, mmsScore, contest }) {
  if (isAborted) return "No result";
  if (contest) {
    const { score, parts } = contest;
    if (score === null) return "No run finished";
    if (!parts) return `Score ${formatNumber(score)}`;
    const best = contest.runs.findIndex((run) => run.score === score);
    return `Run ${best + 1} sets the score: ${sumOf(score, parts)}`;
  }
  if (status === "waiting-for-reset") return "Waiting for Reset";
  if (moves === null) {
    if (status === "over") return `${ENDINGS[ending]} after ${count(totalMoves, "move")}, unsolved`;
    return totalMoves > 0 ? "Not solved yet" : "Waiting for the bot's first move";
  }
  return `Solved in ${count(moves, "move")}${mmsScore === null ? "" : ` · mms score ${Number(mmsScore.toFixed(2))}`}`;
}

/** @param {Pick<RunReplay, "shortest"> & Partial<RunReplay>} replay */
export function bestOf({ shortest, contest }) {
  if (shortest === null) return "No route reaches the goal";
  if (contest?.fastest) return `The fastest route takes ${seconds(contest.fastest)}`;
  return `The shortest route takes ${count(shortest, "move")}`;
}
