/** @file The spare, the buttons of a turn, and a line that says what to do next. */

import { muted } from "../ui/blocks.js";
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

/**
 * @param {Spare} spare
 * @param {Actions} actions
 */
export function turnPanel(spare, actions) {
  const [heading, prompt] = [h("h2"), muted()];
  const takeBack = button("undo", "Take back", actions.takeBack);
  const commit = button("check", "Commit", actions.commit, { class: "button primary" });
  const element = h(
    "fieldset",
    { class: "card stack turn", "aria-label": "Your turn" },
    h("div", { class: "turn-text", "aria-live": "polite" }, heading, prompt),
    h(
      "div",
      { class: "row turn-spare" },
      iconButton("rotateLeft", "Turn the spare left", () => actions.rotate(1)),
      set(spare.element, { onclick: () => actions.rotate(-1) }),
      iconButton("rotateRight", "Turn the spare right", () => actions.rotate(-1)),
    ),
    h(
      "div",
      { class: "wrap turn-buttons" },
      button("bulb", "Hint", actions.hint),
      button("pass", "Pass", actions.pass),
      button("flag", "Resign", actions.resign),
      takeBack,
      commit,
    ),
  );

  /** @type {(title: string, text: string, phase?: Phase) => void} No `phase` disables the panel. */
  function say(title, text, phase) {
    set(element, { disabled: !phase, "data-phase": phase });
    if (heading.textContent !== title) heading.textContent = title;
    if (prompt.textContent !== text) prompt.textContent = text;
  }

  /** @param {Phase} phase */
  function show(phase) {
    say("Your turn", PROMPTS[phase], phase);
    takeBack.disabled = phase === "slide" || phase === "forbidden";
    commit.disabled = !["ready", "pass", "resign"].includes(phase);
  }
  return { element, say, show, focusCommit: () => commit.focus() };
}
