/** @file A board: its frame, arrows, tiles and pieces. It draws what it is given, and knows no rules. */

import { set, svg } from "../ui/dom.js";
import { TILE } from "./art/tiles.js";
import { DEGREES, Grid, isSame, shifted, slideName } from "./grid.js";
import { PieceLayer } from "./piece-layer.js";
import { TileLayer } from "./tile-layer.js";

/** @import { Frame, Log, Scene, Slide } from "../types.js" */
/** @import { PlayerStyle } from "./art/pieces.js" */
/** @import { Point } from "./grid.js" */
/** @typedef {{ slide: Slide, point: Point, element: SVGGElement }} Arrow */

const MARGIN = 62;

export class Board {
  /**
   * @param {Pick<Log, "rows" | "columns" | "slides">} shape
   * @param {PlayerStyle[]} styles
   */
  constructor({ rows, columns, slides }, styles) {
    this.grid = new Grid(rows, columns);
    this.tiles = new TileLayer(this.grid, slides);
    this.pieces = new PieceLayer(this.grid, styles);
    /** The layer for the elements that take the user's input. */
    this.overlay = svg("g");

    const scale = Math.max(1, Math.min(this.grid.side / 12, 2.4));
    const margin = MARGIN * scale;
    this.arrows = slides.map((slide) => arrow(this.grid, slide, scale));
    const [width, height] = [this.grid.width + 2 * margin, this.grid.height + 2 * margin];
    this.element = svg(
      "svg",
      {
        class: "board",
        viewBox: `${-margin} ${-margin} ${width} ${height}`,
        "--side": this.grid.side,
        role: "group",
        "aria-label": `Board of ${rows} by ${columns} tiles`,
      },
      this.tiles.element,
      ...this.arrows.map(({ element }) => element),
      ...coordinates(this.grid, margin),
      this.overlay,
      this.pieces.element,
    );
  }

  /**
   * Animates `slide`, which turns the current scene into `scene`.
   * @param {Scene} scene
   * @param {Slide} slide
   * @param {number} duration
   */
  async slide(scene, slide, duration) {
    await Promise.all([
      this.tiles.slide(scene.tiles, slide, duration),
      this.pieces.move(scene.pieces, duration),
    ]);
  }

  /**
   * Shows `frame`. Given a duration, it animates the move that led there from the frame on show.
   * @param {Frame} frame
   * @param {number} duration
   */
  async play({ scene, walk, forbidden, mover }, duration) {
    this.#markArrows(scene.last, mover === null ? null : forbidden);
    if (walk && scene.last && duration > 0) {
      this.pieces.showTrail(null);
      const waiting = scene.pieces.map((piece) =>
        piece.seat === walk.seat ? { ...piece, at: walk.path[0] } : piece,
      );
      await this.slide({ ...scene, pieces: waiting }, scene.last, 0.4 * duration);
      const share = Math.min(0.15 + 0.06 * walk.path.length, 0.6);
      await this.pieces.move(scene.pieces, share * duration, walk);
    }
    this.tiles.show(scene.tiles);
    this.pieces.showMarkers(scene.pieces);
    this.pieces.move(scene.pieces, 0);
    this.pieces.showTrail(walk);
    this.pieces.follow(mover);
  }

  /**
   * @param {Slide | null} last
   * @param {Slide | null} forbidden
   */
  #markArrows(last, forbidden) {
    for (const { slide, element } of this.arrows) {
      const [isLast, isForbidden] = [isSame(slide, last), isSame(slide, forbidden)];
      const note = isForbidden ? ": forbidden, it would undo the last slide" : "";
      const label = `Slide ${slideName(slide)}${isLast ? " (the last slide)" : note}`;
      set(element, { "data-last": isLast, "data-forbidden": isForbidden, "aria-label": label });
      element.querySelector("title")?.replaceChildren(label);
    }
  }
}

/**
 * The numbers of the rows and columns that lie between the arrows.
 * @param {Grid} grid
 * @param {number} margin
 */
function coordinates({ rows, columns }, margin) {
  const style = { class: "coordinate", "font-size": 0.3 * margin, "aria-hidden": "true" };
  /** @type {(lines: number) => number[]} */
  const odd = (lines) => Array.from({ length: lines >> 1 }, (_, index) => 2 * index + 1);
  return [
    ...odd(rows).map((row) =>
      svg("text", { ...style, x: -margin / 2, y: (row + 0.5) * TILE }, row),
    ),
    ...odd(columns).map((column) =>
      svg("text", { ...style, x: (column + 0.5) * TILE, y: -margin / 2 }, column),
    ),
  ];
}

/**
 * The arrow where the spare goes in, pointing the way that the tiles move.
 * @param {Grid} grid
 * @param {Slide} slide
 * @param {number} scale
 * @returns {Arrow}
 */
function arrow(grid, slide, scale) {
  const direction = slide[1];
  const point = shifted(grid.centre(grid.line(slide)[0]), direction, -(TILE + MARGIN * scale) / 2);
  const transform = `translate(${point.x} ${point.y}) rotate(${DEGREES[direction]}) scale(${scale})`;
  const reach = (2 * TILE) / scale;
  const element = svg(
    "g",
    { class: "arrow", role: "img", transform },
    svg("title"),
    svg("rect", {
      class: "hit",
      x: -MARGIN / 2,
      y: -0.4 * reach,
      width: MARGIN,
      height: 0.8 * reach,
    }),
    svg("circle", { class: "arrow-disc", r: 23 }),
    svg("path", { class: "arrow-head", d: "M-6-11 11 0-6 11z" }),
    svg("path", { class: "arrow-ban", d: "M-15-15 15 15" }),
  );
  return { slide, point, element };
}
