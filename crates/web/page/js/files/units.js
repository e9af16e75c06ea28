/** @file How a record's runs are measured: in moves, or for contests in seconds. */

import { formatNumber } from "../ui/format.js";

/**
 * @typedef {object} Units
 * @property {(value: number) => string} format
 * @property {string} unit
 * @property {string} result What a run achieved.
 * @property {string} best The least that is possible.
 */

/** @type {Units} */
export const MOVES = { format: formatNumber, unit: "moves", result: "Moves", best: "Shortest" };

/** @type {Units} */
export const SECONDS = {
  format: (value) => value.toFixed(3),
  unit: "s",
  result: "Best run",
  best: "Fastest",
};
