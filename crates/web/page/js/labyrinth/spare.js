/** @file The spare tile, beside the board. */

import { fill, h, set } from "../ui/dom.js";
import { looseTile } from "./art/tiles.js";

/** @import { Tile } from "../types.js" */

export class Spare {
  element = h("div", { class: "spare" });
  #tile = h("span");

  /** @param {Tile} tile */
  show(tile) {
    this.#tile = looseTile(tile);
    fill(this.element, this.#tile);
  }

  /** @param {number} quarters Counter-clockwise, from how it was shown. */
  turn(quarters) {
    set(this.#tile, { "--turn": `${-90 * quarters}deg` });
  }
}
