/** @file A table in a card. */

import { card } from "./blocks.js";
import { fill, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * The class `number` aligns a column to the right, and `minor` leaves it out on a narrow screen.
 * @template Row
 * @typedef {[title: string, cell: (row: Row) => Child, classes?: string]} Column
 */

/**
 * @template Row
 * @param {string} label
 * @param {Column<Row>[]} columns
 * @param {string} nothing Is shown if there are no rows.
 * @param {...Child} header
 */
export function table(label, columns, nothing, ...header) {
  const headings = columns.map(([title, , classes]) =>
    h("th", { scope: "col", class: classes }, h("span", {}, title)),
  );
  const body = h("tbody");
  const whole = h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, ...headings)), body);
  const element = card(
    "listing",
    h("header", { class: "wrap" }, ...header),
    h("div", { class: "scroller" }, whole),
  );

  /** @param {Row[]} rows */
  function show(rows) {
    const lines = rows.map((row) =>
      h(
        "tr",
        {},
        ...columns.map(([title, cell, classes]) =>
          h("td", { class: classes, "data-title": title }, cell(row)),
        ),
      ),
    );
    const note = h("td", { colspan: columns.length, class: "muted" }, nothing);
    fill(body, ...lines, rows.length === 0 && h("tr", {}, note));
  }
  return { element, headings, body, show };
}
