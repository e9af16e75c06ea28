/** @file Tiles. Each is 100 wide, and centred on the origin. */

import { svg } from "../../ui/dom.js";
import { gemShapes } from "./gems.js";

export const TILE = 100;

/** @type {Record<string, string>} The middle line of each connector's corridors. */
const CORRIDORS = {
  "│": "M0-49V49",
  "─": "M-49 0H49",
  "┐": "M-49 0H0V49",
  "└": "M0-49V0H49",
  "┌": "M49 0H0V49",
  "┘": "M0-49V0H-49",
  "┬": "M-49 0H49M0 0V49",
  "├": "M0-49V49M0 0H49",
  "┴": "M-49 0H49M0 0V-49",
  "┤": "M0-49V49M0 0H-49",
  "┼": "M-49 0H49M0-49V49",
};

/** The shapes that every tile refers to. */
const shapes = svg(
  "svg",
  { class: "visually-hidden", "aria-hidden": "true" },
  svg(
    "defs",
    {},
    ...gemShapes(),
    ...Object.entries(CORRIDORS).map(([connector, d]) =>
      svg(
        "g",
        { id: `tile-${connector}` },
        svg("rect", { class: "tile-wall", x: -49, y: -49, width: 98, height: 98, rx: 7 }),
        svg("path", { class: "tile-kerb", d }),
        svg("path", { class: "tile-floor", d }),
      ),
    ),
  ),
);
document.body.append(shapes);

/**
 * The parts of a tile, with the gems of `treasure` in two of its corners.
 * @param {string} connector
 * @param {string[]} treasure
 */
export function tileArt(connector, treasure) {
  const gems = treasure.map((gem, index) => {
    const corner = index === 0 ? -35 : 35;
    return svg("use", { href: `#gem-${gem}`, x: corner, y: corner });
  });
  return [svg("use", { href: `#tile-${connector}` }), ...gems];
}
