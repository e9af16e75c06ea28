/** @file Wrong readings: their marks on a maze, and what they made a mouse believe. */

import { set, svg } from "../ui/dom.js";
import { pointOf } from "./shapes.js";

/** @import { MapView, RunReplay } from "../types.js" */

/** A ring for each phantom wall, and a cross for each missed one. */
export function misreadMarks() {
  const [rings, crosses] = ["phantom", "missed"].map((kind) => svg("path", { class: kind }));

  /** @type {(maze: MapView, misreads: { x: number, y: number, phantom: boolean }[]) => void} */
  function show(maze, misreads) {
    /** @type {(phantom: boolean, shape: string) => string} */
    const path = (phantom, shape) =>
      misreads
        .filter((misread) => misread.phantom === phantom)
        .map((misread) => `M${pointOf(maze, misread)}${shape}`)
        .join("");
    set(rings, { d: path(true, "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0") });
    set(crosses, { d: path(false, "m-4-4l8 8m0-8l-8 8") });
  }
  return { element: svg("g", { class: "maze-misreads" }, rings, crosses), show };
}

/**
 * The maze as the mouse believed it to be in `frame`, as far as it had seen it.
 * @type {(replay: RunReplay, frame: number) => MapView}
 */
export function beliefAt({ maze, flips }, frame) {
  const rows = [...maze.rows];
  for (const [, row, column] of flips.filter(([at]) => at <= frame)) {
    const symbol = rows[row][column] === "X" ? " " : "X";
    rows[row] = rows[row].slice(0, column) + symbol + rows[row].slice(column + 1);
  }
  return { ...maze, rows };
}
