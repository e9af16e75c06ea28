/** @file One view of a run, at any moment. */

import { fastestRoute, poseAt, trackLayer } from "./contest.js";
import { heatLayer, shortestRoute, trailLayer } from "./layers.js";
import { marksLayer } from "./marks.js";
import { MazeDrawing } from "./maze-drawing.js";

/** @import { RunReplay } from "../types.js" */

/**
 * The true maze; what the mouse knew; or what it knew, over a faint true maze.
 * @typedef {"maze" | "knowledge" | "both"} Shows
 */

/** @typedef {{ frame: number, time?: number }} Moment `time` is for a contest on its clock. */

export class RunDrawing {
  #replay;
  #shows;
  /** @type {import("./layers.js").Layer[]} */
  #layers = [];
  #track;
  /** @type {RunReplay["frames"][number] | undefined} A live run replaces a frame that changes. */
  #shown;

  /**
   * @param {RunReplay} replay
   * @param {Shows} shows
   * @param {string} label
   * @param {boolean} [isOnClock] Whether a contest is shown in simulated time.
   */
  constructor(replay, shows, label, isOnClock = false) {
    const { maze } = replay;
    const contest = isOnClock ? replay.contest : null;
    this.#replay = replay;
    this.#shows = shows;
    this.drawing = new MazeDrawing(maze, label, shows === "both");
    const { floor, overlay } = this.drawing;
    /** @type {(parent: Element, layer: import("./layers.js").Layer) => void} */
    const add = (parent, layer) => {
      parent.append(layer.element);
      this.#layers.push(layer);
    };
    if (shows !== "knowledge") {
      add(floor, heatLayer(replay));
      floor.append(contest ? fastestRoute(maze, contest) : shortestRoute(replay));
    }
    if (shows !== "maze") add(overlay, marksLayer(replay));
    if (!contest?.track.length) add(floor, trailLayer(replay));
    else {
      this.#track = trackLayer(maze, contest);
      floor.append(this.#track.trail);
      if (shows !== "knowledge") overlay.append(this.#track.ghost);
    }
  }

  /**
   * @param {Moment} moment
   * @param {number} duration For animating the motion that led to it.
   */
  async show({ frame, time = 0 }, duration) {
    const { frames, maze, seenAt, contest } = this.#replay;
    if (contest && this.#track) {
      this.drawing.place(poseAt(contest.track, time));
      this.#track.show(time);
    }
    if (frames[frame] === this.#shown) return;
    this.#shown = frames[frame];
    if (!this.#track) await this.#move(frame, duration);
    if (this.#shows !== "maze") {
      this.drawing.show(maze, (row, column) => (seenAt[row][column] ?? Infinity) <= frame);
    }
    for (const layer of this.#layers) layer.show(frame);
  }

  /**
   * @param {number} frame
   * @param {number} duration
   */
  #move(frame, duration) {
    const { frames } = this.#replay;
    const { event, moves } = frames[frame];
    const isBlocked = duration > 0 && event === "bump" && frames[frame - 1]?.moves === moves;
    return isBlocked
      ? this.drawing.bump(duration)
      : this.drawing.move(frames[frame], event === "reset" ? 0 : duration);
  }
}
