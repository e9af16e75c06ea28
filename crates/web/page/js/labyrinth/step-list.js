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

/**
 * @param {Game} game
 * @param {(frame: number) => void} [seek] Without it, the list ends at the current turn.
 */
export function stepList(game, seek) {
  const element = h("ol", { class: "steps", "aria-label": "Turns", tabindex: -1 });
  new ResizeObserver(scrollToCurrent).observe(element);

  /** @param {number} current A frame. */
  function show(current) {
    const first = Math.max(0, current - NEIGHBOURS);
    const steps = game.log.steps.slice(first, seek ? current + NEIGHBOURS : current);
    fill(element, ...steps.map((step, index) => row(step, first + index + 1, current)));
    scrollToCurrent();
  }

  function scrollToCurrent() {
    const row = /** @type {HTMLElement | null} */ (element.querySelector("[aria-current]"));
    element.scrollTop = (row?.offsetTop ?? 0) - element.clientHeight / 2;
  }

  /** @type {(step: Step, frame: number, current: number) => Element} */
  function row(step, frame, current) {
    const grade = game.analyses[frame - 1]?.grade;
    const onclick = seek && (() => seek(frame));
    return h(
      "li",
      { class: "row", "aria-current": frame === current && "step", onclick },
      h("span", { class: "muted step-number" }, step.turn > game.turnAt(frame - 1) && step.turn),
      avatarIcon(game.styles[step.seat]),
      ...describe(step, game.log.columns),
      grade && h("span", { class: `step-grade ${grade}`, title: capital(grade) }, MARKS[grade]),
      step.collected && icon("gem"),
    );
  }
  return { element, show };
}

/** @type {(step: Step, columns: number) => Element[]} */
function describe({ choice, ejected }, columns) {
  if (ejected === "resigned") return [h("span", { class: "muted" }, "Resigned")];
  if (ejected) return [h("span", { class: "bad" }, `Ejected: ${ejected.replace("-", " ")}`)];
  if (!choice) return [h("span", { class: "muted" }, "Pass")];
  const [{ slide, to }, direction] = [choice, choice.slide[1]];
  return [
    h("span", { class: "step-line" }, capital(lineName(slide))),
    h("span", { role: "img", "aria-label": direction.toLowerCase() }, icon(ARROWS[direction])),
    h("span", { class: "muted" }, `to ${placeName(to, columns)}`),
  ];
}
