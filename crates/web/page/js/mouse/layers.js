/** @file What a run leaves on the floor: its trail, its visits, and the route that it might have taken. */

import { h, set, svg } from "../ui/dom.js";
import { cornerOf, pointOf, polyline, square } from "./shapes.js";

/** @import { RunReplay } from "../types.js" */
/** @typedef {{ element: SVGElement, show: (frame: number) => void }} Layer */

/** The fewest visits for each shade of the heat map. */
const HEAT_LEVELS = [1, 2, 3, 5, 10];

/**
 * The mouse's trail. Each stretch is drawn once, however often it was walked, to stay fast.
 * @type {(replay: RunReplay) => Layer}
 */
export function trailLayer({ maze, frames }) {
  const walked = new Set();
  let path = "";
  /** The length of `path` in each frame so far. */
  const lengths = [0];
  const element = svg("path", { class: "maze-trail" });

  /** @param {number} frame */
  function show(frame) {
    for (let next = lengths.length; next <= frame; next++) {
      const [from, to] = [frames[next - 1], frames[next]];
      const [start, end] = [(from.x << 8) | from.y, (to.x << 8) | to.y];
      const stretch = Math.min(start, end) * 0x10000 + Math.max(start, end);
      if (start !== end && to.event !== "reset" && !walked.has(stretch)) {
        walked.add(stretch);
        path += `M${pointOf(maze, from)}L${pointOf(maze, to)}`;
      }
      lengths.push(path.length);
    }
    set(element, { d: path.slice(0, lengths[frame]) });
  }
  return { element, show };
}

/** @param {RunReplay} replay */
export const shortestRoute = ({ maze, route }) =>
  svg("polyline", { class: "maze-route", points: polyline(maze, route) });

/** @type {(replay: RunReplay) => Layer} */
export function heatLayer({ maze, visits }) {
  const { width, height } = maze;
  const shades = HEAT_LEVELS.map((_, level) => svg("path", { fill: `var(--heat-${level})` }));
  const counts = new Uint32Array(width * height);
  let counted = 0;
  /** @type {(visit: RunReplay["visits"][number]) => number} */
  const cellOf = ([, x, y]) => y * width + x;

  /** @param {number} frame */
  function show(frame) {
    while (counted < visits.length && visits[counted][0] <= frame)
      counts[cellOf(visits[counted++])]++;
    while (counted > 0 && visits[counted - 1][0] > frame) counts[cellOf(visits[--counted])]--;
    const paths = HEAT_LEVELS.map(() => "");
    for (const [cell, times] of counts.entries()) {
      const level = HEAT_LEVELS.findLastIndex((least) => times >= least);
      if (level >= 0)
        paths[level] += square(cornerOf(maze, cell % width, Math.floor(cell / width)));
    }
    for (const [level, shade] of shades.entries()) set(shade, { d: paths[level] });
  }
  return { element: svg("g", { class: "maze-heat" }, ...shades), show };
}

export function heatLegend() {
  const swatches = HEAT_LEVELS.map((least, level) =>
    h("span", { "--shade": `var(--heat-${level})` }, level < 2 ? least : `${least}+`),
  );
  return h("span", { class: "heat-legend", "aria-hidden": "true" }, ...swatches);
}
