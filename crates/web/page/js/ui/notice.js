/** @file A view that is only a message. */

import { h } from "./dom.js";

/**
 * @param {string} heading
 * @param {string} text
 * @param {Element} [action]
 */
export function notice(heading, text, action) {
  return h(
    "section",
    { class: "notice" },
    h("img", { src: "logo.svg", alt: "", width: 56, height: 56 }),
    h("h1", {}, heading),
    h("p", {}, text),
    action,
  );
}
