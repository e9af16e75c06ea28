/** @file Pointing at the cells or the walls of a maze, by pointer or by keyboard. */

import { CELL, pointOf } from "../mouse/shapes.js";
import { set, svg } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { minBy } from "../ui/min-by.js";
import { keepInView } from "../ui/zoom.js";

/** @import { MapView } from "../types.js" */
/** @typedef {{ x: number, y: number }} Point In half-cells from the south-west. */

export class Cursor {
  #maze;
  #element = svg("rect", { class: "maze-cursor", rx: 2, visibility: "hidden" });
  /** @type {"cells" | "walls"} */
  #targets = "cells";
  /** @type {Point} */
  #point = { x: 1, y: 1 };

  /**
   * @param {import("../mouse/maze-drawing.js").MazeDrawing} drawing
   * @param {MapView} maze
   * @param {AbortSignal} signal
   * @param {(point: Point, isFirst: boolean) => void} use Is given each point of a click or a drag.
   */
  constructor({ element, overlay }, maze, signal, use) {
    this.#maze = maze;
    overlay.append(this.#element);
    /** @type {Point | null} Where the drag under way has got to. */
    let dragged = null;

    /** @param {MouseEvent} event */
    const locate = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        element.getScreenCTM()?.inverse(),
      );
      return { x: (2 * x) / CELL, y: 2 * (maze.height - y / CELL) };
    };
    /** @param {PointerEvent} event */
    const onpointermove = (event) => {
      const at = locate(event);
      if (event.buttons !== 1) dragged = null;
      if (!dragged) return void this.#moveNear(at);
      // Interpolate, since a quick drag skips points. Ignore the ends of walls across the drag.
      const from = dragged;
      const count = Math.ceil(4 * Math.hypot(at.x - from.x, at.y - from.y));
      for (let step = 1; step <= count; step++) {
        const [x, y] = [
          from.x + ((at.x - from.x) * step) / count,
          from.y + ((at.y - from.y) * step) / count,
        ];
        const before = this.#point;
        if (
          this.#moveNear({ x, y }, this.#targets === "walls" ? 0.5 : 1) &&
          !isSame(before, this.#point)
        )
          use(this.#point, false);
      }
      dragged = at;
    };
    /** @param {MouseEvent} event A tap sends this too, but a swipe that scrolls does not. */
    const onmousedown = (event) => {
      if (event.button !== 0 || !this.#moveNear(locate(event))) return;
      dragged = locate(event);
      use(this.#point, true);
    };
    set(element, {
      onpointermove,
      onmousedown,
      onpointerleave: () => set(this.#element, { visibility: "hidden" }),
    });

    /** @type {(east: number, north: number) => () => void} */
    const step = (east, north) => () => {
      const { x, y } = this.#point;
      // Wall squares form a checkerboard, so up and down alternate horizontal and vertical walls.
      const aside = this.#targets === "walls" && north !== 0 ? (x % 2 ? 1 : -1) : 0;
      this.#moveNear({ x: x + 2 * east + aside, y: y + (aside ? 1 : 2) * north });
      keepInView(this.#element);
    };
    const useHere = () => this.#moveNear(this.#point) && use(this.#point, true);
    bindKeys(
      {
        ArrowUp: step(0, 1),
        ArrowRight: step(1, 0),
        ArrowDown: step(0, -1),
        ArrowLeft: step(-1, 0),
        Enter: useHere,
        " ": useHere,
      },
      signal,
    );
  }

  /** @param {"cells" | "walls"} targets */
  aimAt(targets) {
    this.#targets = targets;
    this.#moveNear(this.#point);
  }

  /**
   * Moves to the target nearest to a point, if one is within `reach`.
   * @param {Point} point
   */
  #moveNear({ x, y }, reach = 2) {
    const around = [-1, 0, 1].flatMap((east) =>
      [-1, 0, 1].map((north) => ({ x: Math.round(x) + east, y: Math.round(y) + north })),
    );
    const nearest = minBy(around, (at) => {
      const distance = Math.hypot(at.x - x, at.y - y);
      return distance <= reach && this.#isTarget(at) ? distance : Infinity;
    });
    if (!nearest) return false;
    this.#point = nearest;
    const [left, top] = pointOf(this.#maze, nearest);
    const [width, height] = [nearest.x, nearest.y].map((part) => (part % 2 ? CELL : 6));
    set(this.#element, {
      x: left - width / 2,
      y: top - height / 2,
      width,
      height,
      visibility: null,
    });
    return true;
  }

  /** @param {Point} point */
  #isTarget({ x, y }) {
    const isInside = x > 0 && y > 0 && x < 2 * this.#maze.width && y < 2 * this.#maze.height;
    return isInside && (x % 2) + (y % 2) === (this.#targets === "cells" ? 2 : 1);
  }
}

/** @type {(one: Point, other: Point) => boolean} */
const isSame = (one, other) => one.x === other.x && one.y === other.y;
