/** @file What the frames of the playback controls stand for: steps, moves or simulated time. */

import { seconds } from "../ui/format.js";
import { duration } from "./contest.js";
import { sumOf } from "./outcome.js";

/** @import { ContestReplay, RunReplay } from "../types.js" */
/** @import { Timeline } from "../ui/playback.js" */
/** @import { Moment } from "./run-drawing.js" */

/**
 * @typedef {object} Axis
 * @property {(replay: RunReplay) => number} end Where a run ends, or has got to.
 * @property {(replay: RunReplay, tick: number) => Moment} momentAt
 * @property {(replay: RunReplay, frame: number) => number} tickOf The first that shows `frame`.
 * @property {Pick<Timeline, "frameMs" | "step" | "format" | "spans">} controls
 * @property {boolean} [isClock]
 */

const STEP_MS = 140;
const TICKS_A_SECOND = 100;

/** @type {Axis} */
const STEPS = {
  end: ({ frames }) => frames.length - 1,
  momentAt: (_, frame) => ({ frame }),
  tickOf: (_, frame) => frame,
  controls: { frameMs: STEP_MS },
};

/** @type {Axis} */
const MOVES = {
  end: ({ totalMoves }) => Math.ceil(totalMoves),
  momentAt: ({ frames }, moves) => ({
    frame: frames.findLastIndex((frame) => frame.moves <= moves),
  }),
  tickOf: ({ frames }, frame) => Math.ceil(frames[frame].moves),
  controls: { frameMs: STEP_MS },
};

/** @type {(contest: ContestReplay) => Axis} */
function clock(contest) {
  const tickAt = (/** @type {number} */ time) => Math.ceil(time * TICKS_A_SECOND);
  const unfinished = (/** @type {number} */ index) =>
    contest.spoiled.includes(index) ? "spoiled by a touch" : "unfinished";
  const spans = contest.runs.map(({ began, time, score, parts }, index, runs) => ({
    from: tickAt(began),
    to: tickAt(time === null ? (runs[index + 1]?.began ?? duration(contest)) : began + time),
    label: time === null ? "–" : time.toFixed(2),
    title: `Run ${index + 1}: ${time === null ? unfinished(index) : seconds(time)}${score && parts ? `. Score ${sumOf(score, parts)}` : ""}`,
  }));
  return {
    isClock: true,
    // Run times are rounded, so add a tick to be sure that the last run is over.
    end: ({ contest }) => (contest ? tickAt(duration(contest)) + 1 : 0),
    momentAt: ({ contest }, tick) => {
      const time = tick / TICKS_A_SECOND;
      return { time, frame: contest?.frameTimes.findLastIndex((at) => at <= time) ?? 0 };
    },
    tickOf: ({ contest }, frame) => tickAt(contest?.frameTimes[frame] ?? 0),
    controls: { frameMs: 1000 / TICKS_A_SECOND, step: 10, format: formatClock, spans },
  };
}

/** @param {number} tick */
function formatClock(tick) {
  const time = tick / TICKS_A_SECOND;
  return `${Math.floor(time / 60)}:${(time % 60).toFixed(2).padStart(5, "0")}`;
}

/**
 * The axis for `replays`: time for contests, moves for other races, and steps for a single run.
 * @param {RunReplay[]} replays
 */
export function axisOf(replays) {
  const { contest } = replays[0];
  if (contest && replays.every((replay) => replay.contest)) return clock(contest);
  return replays.length > 1 ? MOVES : STEPS;
}
