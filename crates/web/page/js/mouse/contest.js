/** @file A contest in simulated time: where its mouse is, which run it is on, and its ghost. */

import { set, svg } from "../ui/dom.js";
import { mouseArt } from "./art.js";
import { transform } from "./maze-drawing.js";
import { cornerOf, pointOf, polyline, square } from "./shapes.js";

/** @import { ContestReplay, MapView } from "../types.js" */
/** @typedef {ContestReplay["track"]} Track */

/** The times of a track are rounded to this many seconds. */
const ROUNDING = 0.001;

/**
 * Where a mouse on `track`, which is not empty, is at `time`.
 * @param {Track} track
 * @param {number} time
 */
export function poseAt(track, time) {
  const index = Math.max(
    0,
    track.findLastIndex(([at]) => at <= time),
  );
  const [from, to = from] = [track[index], track[index + 1]];
  const share = to[0] > from[0] ? Math.max(0, (time - from[0]) / (to[0] - from[0])) : 0;
  const [x, y, degrees] = [1, 2, 3].map((part) => from[part] + share * (to[part] - from[part]));
  return { x, y, degrees };
}

/** @param {ContestReplay} contest */
export const duration = ({ track }) => track.at(-1)?.[0] ?? 0;

/**
 * The latest run begun by `time`: its index, and how long it has been going or took.
 * @param {ContestReplay} contest
 * @param {number} time
 */
export function runAt(contest, time) {
  const index = contest.runs.findLastIndex(({ began }) => began <= time);
  if (index < 0) return null;
  const { began, time: taken } = contest.runs[index];
  const isOver = taken !== null && time >= began + taken;
  // In a race, the clock goes on after this mouse has stopped.
  const elapsed = isOver ? taken : Math.min(time, duration(contest)) - began;
  return { index, began, isOver, elapsed };
}

/**
 * Draws the fastest route, and marks its cells that the mouse never visited.
 * @param {MapView} maze
 * @param {ContestReplay} contest
 */
export function fastestRoute(maze, { fastestTrack, missed }) {
  const points = polyline(
    maze,
    fastestTrack.map(([, x, y]) => ({ x, y })),
  );
  const d = missed.map(([x, y]) => square(cornerOf(maze, x, y))).join("");
  return svg(
    "g",
    {},
    svg("path", { class: "maze-missed", d }),
    svg("polyline", { class: "maze-route", points }),
  );
}

/**
 * The line that the robot has driven since its latest run began, and a ghost that set off on the
 * fastest route at that moment.
 * @param {MapView} maze
 * @param {ContestReplay} contest
 */
export function trackLayer(maze, contest) {
  const { track, fastestTrack } = contest;
  const trail = svg("path", { class: "maze-trail" });
  const ghost = svg("g", { class: "maze-ghost" }, mouseArt());

  /** @param {number} time */
  function show(time) {
    const run = runAt(contest, time);
    set(ghost, { visibility: run && !run.isOver && fastestTrack.length > 0 ? null : "hidden" });
    if (!run) return void set(trail, { d: "" });
    if (fastestTrack.length > 0) {
      const pose = poseAt(fastestTrack, run.elapsed);
      ghost.style.transform = transform(maze, pose, pose.degrees);
    }
    const driven = track.filter(([at]) => run.began - ROUNDING <= at && at <= time);
    // Two points share a time where the mouse is carried back to the start.
    const lines = driven.map(
      ([at, x, y], index) => `${at > driven[index - 1]?.[0] ? "L" : "M"}${pointOf(maze, { x, y })}`,
    );
    set(trail, {
      d: driven.length > 0 && `${lines.join("")}L${pointOf(maze, poseAt(track, time))}`,
    });
  }
  return { trail, ghost, show };
}

/**
 * A triangle where each touch so far took place.
 * @type {(replay: import("../types.js").RunReplay, frame: number) => string}
 */
export const touchMarks = ({ maze, contest }, frame) =>
  (contest?.touches ?? [])
    .filter((touch) => touch.frame <= frame)
    .map((touch) => `M${pointOf(maze, touch)}m0-7l7 12h-14z`)
    .join("");
