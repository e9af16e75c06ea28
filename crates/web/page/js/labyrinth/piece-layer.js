/** @file The avatars, homes, goals and trail on a board. */

import { fill, set, svg } from "../ui/dom.js";
import { animate } from "../ui/motion.js";
import { keepInView } from "../ui/zoom.js";
import { avatarArt, goalArt, homeArt } from "./art/pieces.js";
import { TILE } from "./art/tiles.js";
import { translate } from "./grid.js";

/** @import { Piece, Walk } from "../types.js" */
/** @import { PlayerStyle } from "./art/pieces.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @typedef {Point & { aside?: Point, scale: number }} Placement `aside` makes room for others. */

/** @type {(placement: Placement) => string} */
const transform = ({ aside = { x: 0, y: 0 }, scale, ...point }) =>
  `${translate(point)} scale(var(--growth)) ${translate(aside)} scale(${scale})`;

export class PieceLayer {
  #grid;
  #styles;
  #avatars;
  /** @type {Map<number, Placement>} By seat. */
  #placements = new Map();
  #trail = svg("polyline", { class: "trail" });
  #markers = svg("g");

  /**
   * @param {Grid} grid
   * @param {PlayerStyle[]} styles
   */
  constructor(grid, styles) {
    this.#grid = grid;
    this.#styles = styles;
    this.#avatars = styles.map((style, seat) =>
      svg("g", { class: "avatar", "data-seat": seat }, avatarArt(style)),
    );
    this.element = svg("g", { class: "pieces" }, this.#trail, this.#markers, ...this.#avatars);
  }

  /** @param {Piece[]} pieces */
  showMarkers(pieces) {
    /** @type {(place: number, art: SVGElement) => SVGElement} */
    const at = (place, art) => {
      art.style.transform = transform({ ...this.#grid.centre(place), scale: 1 });
      return set(art, { "data-place": place });
    };
    const homes = pieces.map(({ seat, home }) => at(home, homeArt(this.#styles[seat])));
    const goals = pieces.map(({ seat, goal }, index) => {
      const earlier = pieces.slice(0, index).filter((other) => other.goal?.at === goal?.at).length;
      return goal && at(goal.at, goalArt(this.#styles[seat], earlier));
    });
    fill(this.#markers, ...homes, ...goals);
  }

  /** @param {Walk | null} walk */
  showTrail(walk) {
    const points = walk?.path.map((place) => this.#grid.centre(place)) ?? [];
    set(this.#trail, {
      points: points.map(({ x, y }) => `${x},${y}`).join(" "),
      "--player": walk ? this.#styles[walk.seat].color : "none",
    });
  }

  /**
   * Puts the avatars in their places, over `duration`. One that has a `walk` follows its path.
   * @param {Piece[]} pieces
   * @param {number} duration
   * @param {Walk} [walk]
   */
  async move(pieces, duration, walk) {
    const before = this.#placements;
    this.#placements = new Map(pieces.map((piece) => [piece.seat, this.#placement(piece, pieces)]));
    const moves = this.#avatars.map((avatar, seat) => {
      const [from, to] = [before.get(seat), this.#placements.get(seat)];
      set(avatar, { visibility: to ? null : "hidden" });
      if (!to) return null;
      avatar.style.transform = transform(to);
      if (!from || transform(from) === transform(to)) return null;
      return animate(avatar, this.#way(from, to, walk?.seat === seat ? walk : undefined), duration);
    });
    await Promise.all(moves);
  }

  /**
   * @param {Placement} from
   * @param {Placement} to
   * @param {Walk} [walk]
   * @returns {Keyframe[]}
   */
  #way(from, to, walk) {
    const between = walk?.path.slice(1, -1).map((place) => this.#grid.centre(place)) ?? [];
    const isPushedOff = !walk && Math.hypot(to.x - from.x, to.y - from.y) > 1.5 * TILE;
    const placements = isPushedOff
      ? [from, { ...from, scale: 0 }, { ...to, scale: 0 }, to]
      : [from, ...between.map((point) => ({ ...point, scale: to.scale })), to];
    return placements.map((placement) => ({ transform: transform(placement) }));
  }

  /**
   * Avatars that share a tile stand in a ring.
   * @param {Piece} piece
   * @param {Piece[]} pieces
   * @returns {Placement}
   */
  #placement(piece, pieces) {
    const crowd = pieces.filter(({ at }) => at === piece.at);
    const { x, y } = this.#grid.centre(piece.at);
    if (crowd.length === 1) return { x, y, scale: 1.1 };
    const angle = (2 * Math.PI * crowd.indexOf(piece)) / crowd.length;
    const radius = crowd.length === 2 ? 17 : 22;
    const aside = { x: -radius * Math.cos(angle), y: -radius * Math.sin(angle) };
    return { x, y, aside, scale: crowd.length > 3 ? 0.66 : 0.85 };
  }

  /** @param {number | null} mover The seat that a magnified board keeps in view. */
  follow(mover) {
    for (const [seat, avatar] of this.#avatars.entries())
      set(avatar, { "data-mover": seat === mover });
    if (mover !== null) keepInView(this.#avatars[mover]);
  }

  /**
   * Sends a ripple out from an avatar that has reached its goal.
   * @param {number} seat
   */
  async ripple(seat) {
    const ripple = svg("circle", { class: "ripple", r: 30, "--player": this.#styles[seat].color });
    this.#avatars[seat].prepend(ripple);
    await animate(ripple, { scale: [1, 3], opacity: [1, 0] }, 700, "ease-out");
    ripple.remove();
  }
}
