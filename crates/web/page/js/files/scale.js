/** @file The axes of a plot. */

import { svg } from "../ui/dom.js";

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} at Where a value is drawn.
 * @property {number[]} ticks Round values, from one end of the axis to the other.
 */

/**
 * An axis from 0 to at least `most`, drawn between `from` and `to` in up to `room` steps.
 * @type {(most: number, from: number, to: number, room: number) => Scale}
 */
export function linear(most, from, to, room) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / room, 1)));
  const step = power * ([1, 2, 5].find((factor) => room * factor * power >= most) ?? 10);
  const steps = Math.max(1, Math.ceil(most / step));
  return {
    at: (value) => from + ((to - from) * value) / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
  };
}

/**
 * A logarithmic axis that takes in `least` and `most`. Values under 1 are drawn as 1.
 * @type {(least: number, most: number, from: number, to: number) => Scale}
 */
export function logarithmic(least, most, from, to) {
  const factors = most > 1000 * least ? [1] : [1, 2, 5];
  const round = Array.from({ length: 12 }, (_, power) =>
    factors.map((factor) => factor * 10 ** power),
  ).flat();
  const low = round.findLast((value) => value <= least) ?? 1;
  const high = round.find((value) => value > low && value >= most) ?? most;
  return {
    at: (value) => from + ((to - from) * Math.log(Math.max(value / low, 1))) / Math.log(high / low),
    ticks: round.filter((value) => low <= value && value <= high),
  };
}

/**
 * A line from `left` to `right` at each tick of an upright axis, and its label.
 * @type {(up: Scale, left: number, right: number, format: (tick: number) => string) => Element[]}
 */
export const gridLines = (up, left, right, format) =>
  up.ticks.flatMap((tick) => [
    svg("path", { class: "plot-grid", d: `M${left} ${up.at(tick)}H${right}` }),
    svg("text", { x: left - 8, y: up.at(tick) + 4, "text-anchor": "end" }, format(tick)),
  ]);
