/** @file Why a bot failed. */

import { h } from "./dom.js";
import { count } from "./format.js";

/**
 * Shows a failure's first and last lines, since a traceback ends with its error, and collapses the
 * rest. A mouse's wrong readings are collapsed too, since the last is seldom the cause.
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
