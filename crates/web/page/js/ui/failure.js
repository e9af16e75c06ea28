/** @file Why a bot failed. */

import { h } from "./dom.js";
import { count } from "./format.js";

/**
 * A traceback ends with its error, so the first and last lines always show, and the rest unfold.
 * The wrong readings that a mouse met unfold too, since the last of them is seldom the cause.
 * @param {string} message
 */
export function failureText(message) {
  const [cause, misreads] = message.trimEnd().split(/\n(?=met \d+ wrong reading)/);
  const [first, ...rest] = cause.split("\n");
  const last = rest.pop();
  const [heading, ...readings] = misreads?.split("\n") ?? [];
  const summary = h("summary", { class: "muted" }, count(rest.length, "more line"));
  return h(
    "div",
    { class: "failure" },
    h("p", {}, first),
    rest.length > 0 && h("details", {}, summary, h("pre", {}, rest.join("\n"))),
    last && h("pre", {}, last.trim()),
    heading &&
      h(
        "details",
        {},
        h("summary", { class: "muted" }, heading),
        h("pre", {}, readings.join("\n")),
      ),
  );
}
