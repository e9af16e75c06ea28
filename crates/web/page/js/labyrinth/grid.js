/** @file Where things are on the drawing of a board. */

import { TILE } from "./art/tiles.js";

/** @import { Direction, Slide } from "../types.js" */
/** @typedef {{ x: number, y: number }} Point */

/** @type {Record<Direction, Point>} */
export const UNIT = {
  UP: { x: 0, y: -1 },
  RIGHT: { x: 1, y: 0 },
  DOWN: { x: 0, y: 1 },
  LEFT: { x: -1, y: 0 },
};

/** @type {Record<Direction, number>} Clockwise from the right. */
export const DEGREES = { UP: -90, RIGHT: 0, DOWN: 90, LEFT: 180 };

/** @type {Record<Direction, Direction>} */
const OPPOSITE = { UP: "DOWN", RIGHT: "LEFT", DOWN: "UP", LEFT: "RIGHT" };

/** @type {(slide: Slide) => Slide} */
export const reversed = ([index, direction]) => [index, OPPOSITE[direction]];

/** @type {(a: Slide | null, b: Slide | null) => boolean} */
export const isSame = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @type {(slide: Slide) => string} */
export const lineName = ([index, direction]) => `${UNIT[direction].x ? "row" : "column"} ${index}`;

/** @type {(slide: Slide) => string} */
export const slideName = (slide) => `${lineName(slide)} ${slide[1].toLowerCase()}`;

/** @type {(place: number, columns: number) => string} */
export const placeName = (place, columns) => `${Math.floor(place / columns)}, ${place % columns}`;

/** @type {(point: Point) => string} */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @type {(point: Point, direction: Direction, distance: number) => Point} */
export const shifted = ({ x, y }, direction, distance) => ({
  x: x + UNIT[direction].x * distance,
  y: y + UNIT[direction].y * distance,
});

export class Grid {
  /**
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rows, columns) {
    this.rows = rows;
    this.columns = columns;
    this.width = columns * TILE;
    this.height = rows * TILE;
    this.side = Math.max(rows, columns);
  }

  /** @param {number} place */
  rowAndColumn(place) {
    return [Math.floor(place / this.columns), place % this.columns];
  }

  /**
   * @param {number} place
   * @returns {Point}
   */
  centre(place) {
    const [row, column] = this.rowAndColumn(place);
    return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
  }

  /**
   * The places that a slide moves, from where the spare goes in to where a tile drops out.
   * @param {Slide} slide
   */
  line([index, direction]) {
    const { x, y } = UNIT[direction];
    const places = x
      ? Array.from({ length: this.columns }, (_, column) => index * this.columns + column)
      : Array.from({ length: this.rows }, (_, row) => row * this.columns + index);
    return x + y > 0 ? places : places.reverse();
  }
}
