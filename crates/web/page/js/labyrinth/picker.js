/** @file Choosing arrows and destinations on the board, by pointer or by keyboard. */

import { fill, set, svg } from "../ui/dom.js";
import { minBy } from "../ui/min-by.js";
import { TILE } from "./art/tiles.js";
import { isSame, UNIT } from "./grid.js";

/** @import { Direction, Slide } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Point } from "./grid.js" */
/** @typedef {{ point: Point, element: SVGElement }} Target */

/**
 * @typedef {object} Listener
 * @property {(slide: Slide | null) => void} hoverSlide An arrow is hovered or focused, or none.
 * @property {(slide: Slide) => void} chooseSlide
 * @property {(place: number | null) => void} hoverPlace
 * @property {(place: number) => void} choosePlace
 */

export class Picker {
  #board;
  #listener;
  /** @type {Map<number, Target>} */
  #places = new Map();

  /**
   * @param {Board} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    for (const { slide, element } of board.arrows) {
      makeButton(element, slide, listener.hoverSlide, listener.chooseSlide);
    }
  }

  /**
   * @param {boolean} enabled
   * @param {Slide | null} [chosen]
   */
  offerSlides(enabled, chosen = null) {
    set(this.#board.element, { "data-playable": enabled });
    for (const { slide, element } of this.#board.arrows) {
      set(element, {
        role: enabled ? "button" : "img",
        tabindex: enabled ? -1 : null,
        "aria-disabled": enabled && element.hasAttribute("data-forbidden") && "true",
        "data-chosen": isSame(slide, chosen),
      });
    }
    // Only one arrow is a tab stop. The arrow keys move among the rest.
    if (enabled) set(this.#board.arrows[0].element, { tabindex: 0 });
  }

  /**
   * @param {number[]} places
   * @param {number | null} [chosen]
   */
  offerPlaces(places, chosen = null) {
    if (String(places) !== String([...this.#places.keys()])) {
      this.#places = new Map(places.map((place) => [place, this.#target(place)]));
      fill(this.#board.overlay, ...[...this.#places.values()].map(({ element }) => element));
    }
    for (const [place, { element }] of this.#places) {
      set(element, { "data-chosen": place === chosen, tabindex: place === places[0] ? 0 : -1 });
    }
  }

  /**
   * @param {number} place
   * @returns {Target}
   */
  #target(place) {
    const point = this.#board.grid.centre(place);
    const [row, column] = this.#board.grid.rowAndColumn(place);
    const element = svg(
      "g",
      {
        class: "destination",
        role: "button",
        "aria-label": `Walk to row ${row}, column ${column}`,
        "data-place": place,
        transform: `translate(${point.x} ${point.y})`,
      },
      svg("rect", { class: "hit", x: -TILE / 2, y: -TILE / 2, width: TILE, height: TILE, rx: 8 }),
      svg("circle", { class: "destination-dot", r: 9 }),
    );
    makeButton(element, place, this.#listener.hoverPlace, this.#listener.choosePlace);
    return { point, element };
  }

  /** The arrow or the destination that has the focus, if either does. */
  get focused() {
    const hasFocus = (/** @type {Target} */ { element }) => element === document.activeElement;
    const place = [...this.#places].find(([, target]) => hasFocus(target))?.[0];
    return { slide: this.#board.arrows.find(hasFocus)?.slide, place };
  }

  /** @param {number} place */
  isOffered(place) {
    return this.#places.has(place);
  }

  /** @param {Slide} slide */
  focusSlide(slide) {
    this.#board.arrows.find((arrow) => isSame(arrow.slide, slide))?.element.focus();
  }

  /**
   * Focuses the destination nearest to `place`.
   * @param {number} place
   */
  focusNear(place) {
    const { x, y } = this.#board.grid.centre(place);
    minBy([...this.#places.values()], ({ point }) =>
      Math.hypot(point.x - x, point.y - y),
    )?.element.focus();
  }

  /**
   * Moves the focus among the destinations if there are any, or else among the arrows. Left and
   * right run on in reading order, so every destination can be reached.
   * @param {Direction} direction
   */
  moveFocus(direction) {
    /** @type {Target[]} */
    const targets = this.#places.size > 0 ? [...this.#places.values()] : this.#board.arrows;
    const index = targets.findIndex(({ element }) => element === document.activeElement);
    if (index < 0) return targets[0].element.focus();
    const [from, unit] = [targets[index].point, UNIT[direction]];
    const next =
      this.#places.size > 0 && unit.x
        ? targets.at((index + unit.x) % targets.length)
        : minBy(targets, ({ point: { x, y } }) => {
            const ahead = (x - from.x) * unit.x + (y - from.y) * unit.y;
            const aside = Math.abs((x - from.x) * unit.y + (y - from.y) * unit.x);
            return ahead > 0 ? ahead + 2 * aside : Infinity;
          });
    next?.element.focus();
  }
}

/**
 * Makes an SVG element respond to the pointer and the focus as a button for `value`.
 * @template Value
 * @param {SVGElement} element
 * @param {Value} value
 * @param {(value: Value | null) => void} hover
 * @param {(value: Value) => void} choose
 */
function makeButton(element, value, hover, choose) {
  set(element, {
    onpointerenter: () => hover(value),
    onpointerleave: () => hover(null),
    onclick: () => choose(value),
    onfocus: () => hover(value),
    onblur: () => hover(null),
  });
}
