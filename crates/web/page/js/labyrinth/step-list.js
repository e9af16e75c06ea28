/** @file The list of turns. Only those around the current one are drawn, however long the game. */

import { fill, h } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { avatarIcon } from "./art/pieces.js";
import { lineName, placeName } from "./grid.js";

/** @import { Step } from "../types.js" */
/** @import { Game } from "./game.js" */

const NEIGHBOURS = 40;
const MARKS = { mistake: "?", blunder: "??" };
const ARROWS = /** @type {const} */ ({ UP: "up", RIGHT: "right", DOWN: "down", LEFT: "left" });

export class StepList {
  element = h("ol", { class: "steps", "aria-label": "Turns", tabindex: -1 });
  #game;
  #seek;

  /**
   * @param {Game} game
   * @param {(frame: number) => void} [seek] Without it, the list ends at the current turn.
   */
  constructor(game, seek) {
    this.#game = game;
    this.#seek = seek;
    new ResizeObserver(() => this.#scrollToCurrent()).observe(this.element);
  }

  /** @param {number} current A frame. */
  show(current) {
    const first = Math.max(0, current - NEIGHBOURS);
    const steps = this.#game.log.steps.slice(first, this.#seek ? current + NEIGHBOURS : current);
    const rows = steps.map((step, index) => this.#row(step, first + index + 1, current));
    fill(this.element, ...rows);
    this.#scrollToCurrent();
  }

  #scrollToCurrent() {
    const row = /** @type {HTMLElement | null} */ (this.element.querySelector("[aria-current]"));
    this.element.scrollTop = (row?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }

  /**
   * @param {Step} step
   * @param {number} frame
   * @param {number} current
   */
  #row(step, frame, current) {
    const seek = this.#seek;
    const grade = this.#game.analyses[frame - 1]?.grade;
    return h(
      "li",
      { "aria-current": frame === current && "step", onclick: seek && (() => seek(frame)) },
      h("span", { class: "step-number" }, step.turn > this.#game.turnAt(frame - 1) && step.turn),
      avatarIcon(this.#game.styles[step.seat]),
      ...this.#describe(step),
      grade &&
        h(
          "span",
          { class: "step-grade", "data-grade": grade, title: capital(grade) },
          MARKS[grade],
        ),
      step.collected && icon("gem"),
    );
  }

  /** @param {Step} step */
  #describe({ choice, ejected }) {
    if (ejected === "resigned") return [h("span", { class: "muted" }, "Resigned")];
    if (ejected) return [h("span", { class: "bad" }, `Ejected: ${ejected.replace("-", " ")}`)];
    if (!choice) return [h("span", { class: "muted" }, "Pass")];
    const { columns } = this.#game.log;
    const [{ slide, to }, direction] = [choice, choice.slide[1]];
    return [
      h("span", { class: "step-line" }, capital(lineName(slide))),
      h("span", { role: "img", "aria-label": direction.toLowerCase() }, icon(ARROWS[direction])),
      h("span", { class: "muted" }, `to ${placeName(to, columns)}`),
    ];
  }
}
