/** @file One view of a run, at any of its frames. */

import { heatLayer, routeLayer, trailLayer } from "./layers.js";
import { MazeDrawing } from "./maze-drawing.js";
import { sketchLayer } from "./sketch.js";

/** @import { Film } from "../types.js" */

/** The true maze; what the mouse knew; or what it knew, over a faint true maze. */
const LAYERS = {
  truth: [heatLayer, routeLayer, trailLayer],
  knowledge: [trailLayer],
  both: [heatLayer, routeLayer, trailLayer],
};

export class Screen {
  #film;
  #shows;
  #layers;
  #shown = Number.NaN;

  /**
   * @param {Film} film
   * @param {keyof typeof LAYERS} shows
   * @param {string} label
   */
  constructor(film, shows, label) {
    this.#film = film;
    this.#shows = shows;
    this.drawing = new MazeDrawing(film.truth, label, shows === "both");
    this.#layers = LAYERS[shows].map((layer) => layer(film));
    this.drawing.floor.append(...this.#layers.map(({ element }) => element));
    if (shows !== "truth") {
      const sketch = sketchLayer(film);
      this.#layers.push(sketch);
      this.drawing.overlay.append(sketch.element);
    }
  }

  /**
   * @param {number} frame
   * @param {number} duration For acting out the motion that led to it.
   */
  async show(frame, duration) {
    if (frame === this.#shown) return;
    this.#shown = frame;
    const { frames, truth, seenAt } = this.#film;
    const { mishap } = frames[frame];
    if (duration > 0 && mishap === "bump" && frames[frame - 1]?.moves === frames[frame].moves) {
      await this.drawing.bump(duration);
    } else {
      await this.drawing.move(frames[frame], mishap === "reset" ? 0 : duration);
    }
    if (this.#shows !== "truth") {
      this.drawing.show(truth, (row, column) => (seenAt[row][column] ?? Infinity) <= frame);
    }
    for (const layer of this.#layers) layer.show(frame);
  }
}
