/** @file The spare tile, beside the board. */

import { fill, h, set, svg } from "../ui/dom.js";
import { tileArt } from "./art/tiles.js";

/** @import { Tile } from "../types.js" */

export class Spare {
  element = h("div", { class: "spare" });
  #tile = svg("svg");

  /** @param {Tile} tile */
  show(tile) {
    const picture = { viewBox: "-50 -50 100 100", role: "img", "aria-label": `Tile ${tile[0]}` };
    this.#tile = svg("svg", picture, ...tileArt(...tile));
    fill(this.element, this.#tile);
  }

  /** @param {number} quarters Counter-clockwise, from how it was shown. */
  turn(quarters) {
    set(this.#tile, { "--turn": `${-90 * quarters}deg` });
  }
}
