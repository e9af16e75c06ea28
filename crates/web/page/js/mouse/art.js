/** @file The mouse and its cheese, each within a cell of 20 that is centred on the origin. */

import { svg } from "../ui/dom.js";

/** Draws the mouse, facing north. */
export function mouseArt() {
  return svg(
    "g",
    { class: "mouse-art" },
    svg("path", { class: "mouse-tail", d: "M0 6.5c0 3.5 4.5 1.5 4.5 4.5" }),
    svg("path", {
      class: "mouse-body",
      d: "M0-9.2C2.5-8 5.2-2.5 5.2 2.2a5.2 5.2 0 0 1-10.4 0C-5.2-2.5-2.5-8 0-9.2z",
    }),
    ...[-1, 1].flatMap((side) => [
      svg("circle", { class: "mouse-body", cx: 4.3 * side, cy: -2, r: 2.9 }),
      svg("circle", { class: "mouse-ear", cx: 4.4 * side, cy: -2.1, r: 1.6 }),
      svg("circle", { class: "mouse-eye", cx: 1.4 * side, cy: -5.4, r: 0.7 }),
    ]),
    svg("circle", { class: "mouse-nose", cy: -9, r: 1.1 }),
  );
}

export function cheeseArt() {
  const holes = [
    [-4, 2.6, 1.3],
    [1, 3.6, 1],
    [4.8, 1.4, 1.4],
  ];
  return svg(
    "g",
    {},
    svg("path", { class: "cheese-side", d: "M-8-.5 8-2v7.5L-8 6.5z" }),
    svg("path", { class: "cheese-top", d: "M-8-.5 2.5-7Q7-6 8-2z" }),
    ...holes.map(([cx, cy, r]) => svg("circle", { class: "cheese-hole", cx, cy, r })),
  );
}
