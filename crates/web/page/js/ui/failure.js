/** @file Why a bot failed. */

import { h } from "./dom.js";
import { count } from "./format.js";

/**
 * A traceback ends with its error, so the first and last lines always show, and the rest unfold.
 * @param {string} message
 */
export function failureText(message) {
  const [first, ...rest] = message.trimEnd().split("\n");
  const last = rest.pop();
  const summary = h("summary", { class: "muted" }, count(rest.length, "more line"));
  return h(
    "div",
    { class: "failure" },
    h("p", {}, first),
    rest.length > 0 && h("details", {}, summary, h("pre", {}, rest.join("\n"))),
    last && h("pre", {}, last.trim()),
  );
}
