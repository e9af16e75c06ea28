/** @file Where the parts of a maze are drawn. A cell is 20 wide, and north is up. */

/** @import { MapView } from "../types.js" */

export const CELL = 20;

/**
 * The point of a position, which is in half-cells from the south-west.
 * @type {(maze: MapView, position: { x: number, y: number }) => [number, number]}
 */
export const pointOf = ({ height }, { x, y }) => [(x * CELL) / 2, height * CELL - (y * CELL) / 2];

/**
 * The top left point of cell (x, y). Cells are counted from the south-west.
 * @type {(maze: MapView, x: number, y: number) => [number, number]}
 */
export const cornerOf = ({ height }, x, y) => [x * CELL, (height - 1 - y) * CELL];

/**
 * The row and column of cell (x, y) in `maze.rows`. Cells are counted from the south-west.
 * @type {(maze: MapView, x: number, y: number) => [number, number]}
 */
export function squareOf({ kind, height }, x, y) {
  const stride = kind === "walls" ? 2 : 1;
  return [1 + stride * (height - 1 - y), 1 + stride * x];
}

/**
 * The points of a line through `positions`.
 * @type {(maze: MapView, positions: { x: number, y: number }[]) => string}
 */
export const polyline = (maze, positions) => positions.map((at) => pointOf(maze, at)).join(" ");

/** @type {(corner: [number, number]) => string} */
export const square = ([x, y]) => `M${x} ${y}h${CELL}v${CELL}h${-CELL}z`;

/**
 * The top left corner of each cell whose square in `maze.rows` is `wanted`.
 * @param {MapView} maze
 * @param {(row: number, column: number) => boolean} wanted
 */
export function cells(maze, wanted) {
  const corners = [];
  for (let y = 0; y < maze.height; y++) {
    for (let x = 0; x < maze.width; x++) {
      if (wanted(...squareOf(maze, x, y))) corners.push(cornerOf(maze, x, y));
    }
  }
  return corners;
}

/**
 * An SVG path of the blocks, or the walls, whose squares in `maze.rows` are `wanted`.
 * @param {MapView} maze
 * @param {(row: number, column: number) => boolean} wanted
 */
export function obstacles(maze, wanted) {
  if (maze.kind === "blocks") {
    const blocks = cells(maze, wanted).map(([x, y]) => `M${x + 2.5} ${y + 2.5}h15v14h-15z`);
    return blocks.join("");
  }
  let path = "";
  for (let row = 1; row < 2 * maze.height; row++) {
    // A wall's square has one even coordinate. Skip the border, which the frame draws.
    for (let column = 1 + (row % 2); column < 2 * maze.width; column += 2) {
      if (!wanted(row, column)) continue;
      path += `M${(column >> 1) * CELL} ${(row >> 1) * CELL}${row % 2 ? "v" : "h"}${CELL}`;
    }
  }
  return path;
}
