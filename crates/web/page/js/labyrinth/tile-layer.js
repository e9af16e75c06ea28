/** @file The tiles of a board, and sliding them. */

import { set, svg } from "../ui/dom.js";
import { animate } from "../ui/motion.js";
import { TILE, tileArt } from "./art/tiles.js";
import { lineName, shifted, translate } from "./grid.js";

/** @import { Slide, Tile } from "../types.js" */
/** @import { Grid } from "./grid.js" */

/** Gems are not drawn on a larger board: they would be specks, and do not affect play. */
const LARGEST_SIDE_WITH_GEMS = 25;

export class TileLayer {
  #grid;
  #tiles;
  /** @type {string[]} What each tile shows, so that only those that change are redrawn. */
  #shown = [];
  /** @type {number[]} */
  #lit = [];

  /**
   * @param {Grid} grid
   * @param {Slide[]} slides
   */
  constructor(grid, slides) {
    this.#grid = grid;
    const sliding = new Set(slides.map(lineName));
    this.#tiles = Array.from({ length: grid.rows * grid.columns }, (_, place) => {
      const [row, column] = grid.rowAndColumn(place);
      const moves = sliding.has(`row ${row}`) || sliding.has(`column ${column}`);
      const tile = svg("g", { class: moves ? "tile" : "tile fixed" });
      tile.style.transform = translate(grid.centre(place));
      return tile;
    });
    // An inner `svg` clips the tiles that slide in and out.
    this.element = svg("svg", { width: grid.width, height: grid.height }, ...this.#tiles);
  }

  /** @param {Tile[]} tiles */
  show(tiles) {
    for (const [place, [connector, treasure]] of tiles.entries()) {
      const gems = this.#grid.side > LARGEST_SIDE_WITH_GEMS ? [] : treasure;
      const key = connector + gems;
      if (key !== this.#shown[place])
        this.#tiles[place].replaceChildren(...tileArt(connector, gems));
      this.#shown[place] = key;
    }
  }

  /**
   * Animates `slide`, which turns the current tiles into `tiles`.
   * @param {Tile[]} tiles
   * @param {Slide} slide
   * @param {number} duration
   */
  async slide(tiles, slide, duration) {
    const line = this.#grid.line(slide);
    const exit = line[line.length - 1];
    const dropped = /** @type {SVGGElement} */ (this.#tiles[exit].cloneNode(true));
    const beyond = shifted(this.#grid.centre(exit), slide[1], TILE);
    dropped.style.transform = translate(beyond);
    this.element.append(dropped);
    this.show(tiles);

    /** @type {(tile: Element, to: import("./grid.js").Point) => Promise<void>} */
    const push = (tile, to) => {
      const way = [shifted(to, slide[1], -TILE), to].map((at) => ({ transform: translate(at) }));
      return animate(tile, way, duration);
    };
    const pushes = line.map((place) => push(this.#tiles[place], this.#grid.centre(place)));
    await Promise.all([...pushes, push(dropped, beyond)]);
    dropped.remove();
  }

  /**
   * Lights the corridors of `places`, and no others.
   * @param {number[]} places
   */
  light(places) {
    for (const place of this.#lit) set(this.#tiles[place], { "data-lit": false });
    for (const place of places) set(this.#tiles[place], { "data-lit": true });
    this.#lit = places;
  }
}
