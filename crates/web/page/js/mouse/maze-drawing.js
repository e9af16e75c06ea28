/** @file A maze, or as much of one as is known, with a mouse in it. */

import { fill, set, svg } from "../ui/dom.js";
import { animate } from "../ui/motion.js";
import { keepInView, zoomable } from "../ui/zoom.js";
import { cheeseArt, mouseArt } from "./art.js";
import { CELL, cells, obstacles, pointOf, square } from "./shapes.js";

/** @import { MapView, Position } from "../types.js" */

/** Up to this many cells a side, a maze needs no magnifying. */
const LEGIBLE_SIDE = 22;

export class MazeDrawing {
  /** The layer for things drawn on the floor. */
  floor = svg("g");
  /** The layer above the walls and under the mouse. */
  overlay = svg("g");
  #maze;
  #fog = svg("path", { class: "maze-fog" });
  #goals = svg("path", { class: "maze-goal" });
  #cheese = svg("g");
  #shadows = svg("path", { class: "maze-obstacles shadow" });
  #obstacles = svg("path", { class: "maze-obstacles" });
  #mouse = svg("g", { class: "mouse" }, svg("circle", { class: "mouse-halo", r: 11 }), mouseArt());
  /** In eighths of a turn, and not wrapped, so that the mouse turns the short way. */
  #bearing = 0;

  /**
   * @param {MapView} maze
   * @param {string} label
   * @param {boolean} [showsUnseen] Whether unseen blocks and walls show faintly.
   */
  constructor(maze, label, showsUnseen = false) {
    this.#maze = maze;
    const side = Math.max(maze.width, maze.height);
    const [width, height] = [maze.width * CELL, maze.height * CELL];
    const rim = 2 + side / 3;
    const all = obstacles(maze, (row, column) => maze.rows[row][column] === "X");
    this.element = svg(
      "svg",
      {
        class: "maze",
        "data-kind": maze.kind,
        "--side": side,
        role: "img",
        "aria-label": label,
        viewBox: `${-rim} ${-rim} ${width + 2 * rim} ${height + 2 * rim}`,
      },
      svg("rect", { class: "maze-floor", width, height }),
      this.#fog,
      svg("path", { class: "maze-grid", d: gridLines(maze) }),
      this.#goals,
      this.floor,
      this.#cheese,
      showsUnseen && svg("path", { class: "maze-obstacles faint", d: all }),
      this.#shadows,
      this.#obstacles,
      this.overlay,
      this.#mouse,
    );
    /** The drawing, with buttons that magnify it if it is large. */
    this.frame = zoomable(this.element, side, LEGIBLE_SIDE);
    this.show(maze);
    this.showGoals(maze);
  }

  /** @param {MapView} maze */
  showGoals(maze) {
    const goals = cells(maze, (row, column) => maze.rows[row][column] === "*");
    set(this.#goals, { d: goals.map(square).join("") });
    fill(this.#cheese, ...cheese(goals));
  }

  /**
   * @param {MapView} maze
   * @param {(row: number, column: number) => boolean} [isSeen] Which squares to show as seen.
   */
  show(maze, isSeen = (row, column) => maze.rows[row][column] !== "-") {
    /** @type {(row: number, column: number) => boolean} */
    const isBlocked = (row, column) => maze.rows[row][column] === "X";
    const d = obstacles(maze, (row, column) => isBlocked(row, column) && isSeen(row, column));
    const dark = cells(maze, (row, column) => isBlocked(row, column) || !isSeen(row, column));
    set(this.#obstacles, { d });
    set(this.#shadows, { d });
    set(this.#fog, { d: dark.map(square).join("") });
  }

  /**
   * @param {Position} position
   * @param {number} duration
   */
  async move(position, duration) {
    this.#bearing += ((position.bearing - this.#bearing + 4) & 7) - 4;
    const from = this.#mouse.style.transform;
    const to = transform(this.#maze, position, 45 * this.#bearing);
    this.#mouse.style.transform = to;
    await animate(this.#mouse, [{ transform: from || to }, { transform: to }], duration, "linear");
    keepInView(this.#mouse);
  }

  /** @param {{ x: number, y: number, degrees: number }} pose Anywhere, facing any way. */
  place(pose) {
    this.#mouse.style.transform = transform(this.#maze, pose, pose.degrees);
    keepInView(this.#mouse);
  }

  /** @param {number} duration */
  async bump(duration) {
    const rest = this.#mouse.style.transform;
    const way = [rest, `${rest} translateY(-4px)`, rest].map((transform) => ({ transform }));
    await animate(this.#mouse, way, duration);
  }
}

/**
 * The CSS transform of a mouse.
 * @type {(maze: MapView, position: { x: number, y: number }, degrees: number) => string}
 */
export function transform(maze, position, degrees) {
  const [x, y] = pointOf(maze, position);
  return `translate(${x}px, ${y}px) rotate(${degrees}deg)`;
}

/** @param {MapView} maze */
function gridLines({ width, height }) {
  const across = Array.from({ length: height }, (_, row) => `M0 ${row * CELL}h${width * CELL}`);
  const down = Array.from({ length: width }, (_, column) => `M${column * CELL} 0v${height * CELL}`);
  return [...across, ...down].join("");
}

/**
 * One cheese in the middle of a goal that fills a rectangle, or else one in each of its cells.
 * @param {[number, number][]} goals
 */
function cheese(goals) {
  const [xs, ys] = [goals.map(([x]) => x), goals.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - left + CELL, Math.max(...ys) - top + CELL];
  const areas =
    across * down === goals.length * CELL * CELL
      ? [[left, top, across, down]]
      : goals.map(([x, y]) => [x, y, CELL, CELL]);
  return areas.map(([x, y, width, height]) => {
    const scale = (0.85 * Math.min(width, height)) / CELL;
    return set(cheeseArt(), {
      transform: `translate(${x + width / 2} ${y + height / 2}) scale(${scale})`,
    });
  });
}
