/** @file One view of a run, at any moment. */

import { fill, set, svg } from "../ui/dom.js";
import { fastestRoute, poseAt, touchMarks, trackLayer } from "./contest.js";
import { heatLayer, shortestRoute, trailLayer } from "./layers.js";
import { marksLayer } from "./marks.js";
import { MazeDrawing } from "./maze-drawing.js";
import { beliefAt, misreadMarks } from "./misreads.js";

/** @import { RunReplay } from "../types.js" */

/**
 * The true maze; what the mouse knew; or what it knew, over a faint true maze.
 * @typedef {"maze" | "knowledge" | "both"} Shows
 */

/** @typedef {{ frame: number, time?: number }} Moment `time` is for a contest on its clock. */

/**
 * @param {RunReplay} replay
 * @param {Shows} shows
 * @param {string} label
 * @param {boolean} [isOnClock] Whether a contest is shown in simulated time.
 */
export function runDrawing(replay, shows, label, isOnClock = false) {
  const { maze, frames } = replay;
  const contest = isOnClock ? replay.contest : null;
  const drawing = new MazeDrawing(maze, label, shows === "both");
  const showsMaze = shows !== "knowledge";
  const heat = showsMaze ? heatLayer(replay) : null;
  const route = showsMaze && (contest ? fastestRoute(maze, contest) : shortestRoute(replay));
  const marks = shows !== "maze" ? marksLayer(replay) : null;
  const track = contest?.track.length ? trackLayer(maze, contest) : null;
  const trail = track ? null : trailLayer(replay);
  const misreads = misreadMarks();
  const touches = svg("path", { class: "maze-touches" });
  fill(drawing.floor, heat?.element, route, trail?.element, track?.trail);
  fill(drawing.overlay, marks?.element, misreads.element, touches, showsMaze && track?.ghost);
  /** @type {RunReplay["frames"][number] | undefined} A live run replaces a frame that changes. */
  let shown;

  /**
   * @param {Moment} moment
   * @param {number} duration For animating the motion that led to it.
   */
  async function show({ frame, time = 0 }, duration) {
    if (contest && track) {
      drawing.place(poseAt(contest.track, time));
      track.show(time);
    }
    if (frames[frame] === shown) return;
    shown = frames[frame];
    if (!track) await move(frame, duration);
    if (shows !== "maze") {
      const belief = beliefAt(replay, frame);
      drawing.show(belief, (row, column) => (replay.seenAt[row][column] ?? Infinity) <= frame);
    }
    const met = replay.misreads.filter((misread) => misread.frame <= frame);
    misreads.show(maze, met);
    set(touches, { d: touchMarks(replay, frame) });
    for (const layer of [heat, marks, trail]) layer?.show(frame);
  }

  /** @type {(frame: number, duration: number) => Promise<void>} */
  function move(frame, duration) {
    const { event, moves } = frames[frame];
    const isBlocked = duration > 0 && event === "bump" && frames[frame - 1]?.moves === moves;
    return isBlocked
      ? drawing.bump(duration)
      : drawing.move(frames[frame], event === "reset" ? 0 : duration);
  }
  return { element: drawing.frame, show };
}
