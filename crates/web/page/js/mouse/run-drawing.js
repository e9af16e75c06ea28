/** @file One view of a run, at any of its frames. */

import { heatLayer, routeLayer, trailLayer } from "./layers.js";
import { marksLayer } from "./marks.js";
import { MazeDrawing } from "./maze-drawing.js";

/** @import { RunReplay } from "../types.js" */

/** The true maze; what the mouse knew; or what it knew, over a faint true maze. */
const LAYERS = {
  maze: [heatLayer, routeLayer, trailLayer],
  knowledge: [trailLayer],
  both: [heatLayer, routeLayer, trailLayer],
};

export class RunDrawing {
  #replay;
  #shows;
  #layers;
  #shown = Number.NaN;

  /**
   * @param {RunReplay} replay
   * @param {keyof typeof LAYERS} shows
   * @param {string} label
   */
  constructor(replay, shows, label) {
    this.#replay = replay;
    this.#shows = shows;
    this.drawing = new MazeDrawing(replay.maze, label, shows === "both");
    this.#layers = LAYERS[shows].map((layer) => layer(replay));
    this.drawing.floor.append(...this.#layers.map(({ element }) => element));
    if (shows !== "maze") {
      const marks = marksLayer(replay);
      this.#layers.push(marks);
      this.drawing.overlay.append(marks.element);
    }
  }

  /**
   * @param {number} frame
   * @param {number} duration For animating the motion that led to it.
   */
  async show(frame, duration) {
    if (frame === this.#shown) return;
    this.#shown = frame;
    const { frames, maze, seenAt } = this.#replay;
    const { event } = frames[frame];
    if (duration > 0 && event === "bump" && frames[frame - 1]?.moves === frames[frame].moves) {
      await this.drawing.bump(duration);
    } else {
      await this.drawing.move(frames[frame].position, event === "reset" ? 0 : duration);
    }
    if (this.#shows !== "maze") {
      this.drawing.show(maze, (row, column) => (seenAt[row][column] ?? Infinity) <= frame);
    }
    for (const layer of this.#layers) layer.show(frame);
  }
}
