/** @file A picture of each game, made of its own artwork. */

import { avatarArt, dealtStyles, goalArt, homeArt } from "../labyrinth/art/pieces.js";
import { TILE, tileArt } from "../labyrinth/art/tiles.js";
import { MazeDrawing } from "../mouse/maze-drawing.js";
import { set, svg } from "../ui/dom.js";

const TILES = ["┐├─┬┘┌┤", "┤└┬┘┌┴┐", "└┬┤┌┴─┼"];
const GEMS = "ruby emerald diamond amethyst citrine zircon yellow-heart peridot carnelian".split(
  " ",
);
const MAZE = [
  "-----------------",
  "-----------------",
  "--XXX X----------",
  "-X     X-X-------",
  "-X XX     --**---",
  "X  X- XX ---**---",
  "  X--X--X--------",
  "-X---------------",
  "-----------------",
];

const THUMBNAIL = {
  class: "thumbnail",
  preserveAspectRatio: "xMidYMid slice",
  "aria-hidden": "true",
};

export function labyrinthThumbnail() {
  /** @type {(row: number, column: number, ...art: Element[]) => Element} */
  const at = (row, column, ...art) =>
    svg("g", { transform: `translate(${TILE * (column + 0.5)} ${TILE * (row + 0.5)})` }, ...art);
  const tiles = TILES.flatMap((line, row) =>
    [...line].map((connector, column) => {
      const gems = [0, 4].map((offset) => GEMS[(5 * row + 2 * column + offset) % GEMS.length]);
      const isFixed = row % 2 === 1 && column % 2 === 1;
      const tile = svg(
        "g",
        { class: isFixed ? "tile fixed" : "tile" },
        ...tileArt(connector, gems),
      );
      return at(row, column, tile);
    }),
  );
  const [red, blue] = dealtStyles(2);
  return svg(
    "svg",
    { ...THUMBNAIL, viewBox: `0 0 ${7 * TILE} ${3 * TILE}` },
    ...tiles,
    at(1, 1, homeArt(red)),
    at(1, 5, goalArt(red, 0)),
    at(1, 2, avatarArt(red)),
    at(1, 4, avatarArt(blue)),
  );
}

export function mouseThumbnail() {
  const drawing = new MazeDrawing({ kind: "blocks", width: 15, height: 7, rows: MAZE }, "");
  drawing.move({ x: 15, y: 7, bearing: 2 }, 0);
  return set(drawing.element, { ...THUMBNAIL, class: "maze thumbnail", viewBox: "0 10 280 120" });
}
