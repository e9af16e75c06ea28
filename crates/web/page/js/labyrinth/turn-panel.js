/** @file The spare, the buttons of a turn, and a line that says what to do next. */

import { button, iconButton } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";

/** @import { Spare } from "./spare.js" */
/** @typedef {keyof typeof PROMPTS} Phase */

const PROMPTS = {
  slide: "Turn the spare, then push it in at an arrow.",
  forbidden: "That arrow is forbidden: it would undo the last slide.",
  walk: "Choose a lit tile to walk to.",
  stuck: "No way out from there. Turn the spare, or try another arrow.",
  ready: "Commit your turn, or take it back.",
  pass: "You pass. Commit that, or take it back.",
  resign: "You resign, and the others play on. Commit that, or take it back.",
};

/**
 * @typedef {object} Actions
 * @property {(quarters: number) => void} rotate
 * @property {() => void} takeBack
 * @property {() => void} commit
 * @property {() => void} pass
 * @property {() => void} resign
 * @property {() => void} hint
 */

export class TurnPanel {
  #heading = h("h2");
  #prompt = h("p");
  #takeBack;
  #commit;

  /**
   * @param {Spare} spare
   * @param {Actions} actions
   */
  constructor(spare, { rotate, takeBack, commit, pass, resign, hint }) {
    this.#takeBack = button("undo", "Take back", takeBack);
    this.#commit = button("check", "Commit", commit, { class: "button primary" });
    this.element = h(
      "fieldset",
      { class: "card turn", "aria-label": "Your turn" },
      h("div", { class: "turn-text", "aria-live": "polite" }, this.#heading, this.#prompt),
      h(
        "div",
        { class: "turn-spare" },
        iconButton("rotateLeft", "Turn the spare left", () => rotate(1)),
        set(spare.element, { onclick: () => rotate(-1) }),
        iconButton("rotateRight", "Turn the spare right", () => rotate(-1)),
      ),
      h(
        "div",
        { class: "turn-buttons" },
        button("bulb", "Hint", hint),
        button("pass", "Pass", pass),
        button("flag", "Resign", resign),
        this.#takeBack,
        this.#commit,
      ),
    );
  }

  /** @param {Phase} phase */
  show(phase) {
    this.#say("Your turn", PROMPTS[phase], phase);
    this.#takeBack.disabled = phase === "slide" || phase === "forbidden";
    this.#commit.disabled = !["ready", "pass", "resign"].includes(phase);
  }

  focusCommit() {
    this.#commit.focus();
  }

  /**
   * @param {string} heading
   * @param {string} prompt
   */
  wait(heading, prompt) {
    this.#say(heading, prompt, null);
  }

  /**
   * @param {string} heading
   * @param {string} prompt
   * @param {Phase | null} phase
   */
  #say(heading, prompt, phase) {
    set(this.element, { disabled: !phase, "data-phase": phase });
    if (this.#heading.textContent !== heading) this.#heading.textContent = heading;
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
  }
}
