/** @file What an mms bot drew: colours, walls and text. */

import { fill, svg } from "../ui/dom.js";
import { motionsAt } from "./frames.js";
import { CELL, cornerOf, square, squareOf } from "./shapes.js";

/** @import { Drawing, MapView, Mark, RunReplay } from "../types.js" */

/** @type {Record<string, string>} The protocol's letters. A capital is the darker shade. */
const COLORS = {
  k: "#17181c",
  b: "#4d8dff",
  a: "#b4b8bf",
  c: "#45d6e0",
  g: "#52d273",
  o: "#ffa04a",
  r: "#ff6161",
  w: "#ffffff",
  y: "#ffe14d",
  B: "#2a4aa8",
  C: "#1b8790",
  A: "#666b73",
  G: "#237a3e",
  O: "#b3601a",
  R: "#a52a2a",
  V: "#7039a8",
  Y: "#a89417",
};

/** Each wall's path from a cell's top left, in a mark's bit order: north, east, south, west. */
const WALLS = ["h20", "m20 0v20", "m0 20h20", "v20"];

/** @type {(replay: RunReplay) => import("./layers.js").Layer} */
export function marksLayer(replay) {
  const element = svg("g", { class: "maze-marks" });
  /** @type {Map<number, Mark>} By cell, from the first `applied` drawings. */
  const settled = new Map();
  let applied = 0;
  /** @type {Map<number, { mark: Mark, group: SVGGElement }>} By cell. */
  const shown = new Map();

  /** @param {number} frame */
  function show(frame) {
    const { maze, drawings, seenAt } = replay;
    const motions = motionsAt(replay, frame);
    if (drawings[applied - 1]?.after > motions) {
      settled.clear();
      applied = 0;
    }
    // A live bot's last drawing may be replaced, so apply that one to a copy.
    while (applied < drawings.length - 1 && drawings[applied].after <= motions) {
      apply(drawings[applied++], settled);
    }
    const latest = new Map(settled);
    if (drawings[applied]?.after <= motions) apply(drawings[applied], latest);
    for (const [cell, { group }] of shown) {
      if (latest.has(cell)) continue;
      group.remove();
      shown.delete(cell);
    }
    for (const [cell, mark] of latest) {
      const before = shown.get(cell);
      const group = before?.group ?? element.appendChild(svg("g"));
      if (before?.mark !== mark)
        shown.set(cell, { mark, group: fill(group, ...markArt(maze, mark)) });
      const [row, column] = squareOf(maze, mark[0], mark[1]);
      group.toggleAttribute("data-unseen", (seenAt[row]?.[column] ?? Infinity) > frame);
    }
  }
  return { element, show };
}

/** @type {(drawing: Drawing, byCell: Map<number, Mark>) => void} */
function apply({ marks }, byCell) {
  for (const mark of marks) byCell.set((mark[0] << 8) | mark[1], mark);
}

/**
 * @param {MapView} maze
 * @param {Mark} mark
 */
function markArt(maze, [x, y, walls, color, text]) {
  const [left, top] = cornerOf(maze, x, y);
  const sides = WALLS.filter((_, side) => (walls >> side) & 1).map(
    (wall) => `M${left} ${top}${wall}`,
  );
  const lines = text.length > 5 ? [text.slice(0, 5), text.slice(5)] : [text];
  const size = text.length > 3 ? 5.6 : 8;
  const words = lines.map((line, index) => {
    const middle = top + CELL / 2 + size * (index - (lines.length - 1) / 2);
    return svg("text", { x: left + CELL / 2, y: middle, "font-size": size }, line);
  });
  return [
    color &&
      svg("path", { class: "marks-color", d: square([left, top]), fill: COLORS[color] ?? "none" }),
    walls > 0 && svg("path", { class: "marks-walls", d: sides.join("") }),
    ...(text ? words : []),
  ];
}
