/** @file A record's entries, a page at a time. The server sorts and filters them. */

import { files } from "../api.js";
import { lastListed } from "../back-link.js";
import { iconButton, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { coalesce } from "../ui/tasks.js";
import { remember } from "../ui/view.js";

/** @import { Paging } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} name What the server calls it.
 * @property {string} title
 * @property {(row: Row, number: number) => Child} cell
 * @property {boolean} [isNumber]
 * @property {boolean} [isMinor] Left out on a narrow screen.
 */

/** @typedef {{ bot: string, failed: boolean, label: string }} Filter */

/**
 * @template Row
 * @typedef {object} Listing
 * @property {number} file
 * @property {string} view The view that shows an entry.
 * @property {Column<Row>[]} columns The first holds the link to the entry.
 * @property {Filter[]} filters
 */

/**
 * @template Row
 * @param {Listing<Row>} listing
 * @param {URLSearchParams} query
 */
export async function pagedTable({ file, view, columns, filters }, query) {
  /** @type {Paging} */
  const paging = {
    sort: query.get("sort") ?? columns[0].name,
    descending: query.get("descending") === "true",
    page: Number(query.get("page")) || 0,
    bot: query.get("bot") ?? "",
    failed: query.get("failed") === "true",
  };
  let pages = 1;
  const body = h("tbody");
  const total = h("span", { class: "muted" });

  /** @param {Partial<Paging>} changes */
  async function change(changes) {
    Object.assign(paging, changes);
    paging.page = Math.max(0, Math.min(Math.trunc(paging.page) || 0, pages - 1));
    remember(paging);
    lastListed.set(file, location.hash);
    await load();
  }

  /** @param {Column<Row>} column */
  const classOf = ({ isNumber, isMinor }) =>
    `${isNumber ? "number" : ""} ${isMinor ? "minor" : ""}`;
  const headings = columns.map((column) => {
    const onclick = () => {
      const descending = paging.sort === column.name && !paging.descending;
      return change({ sort: column.name, descending, page: 0 });
    };
    const sorter = h("button", { type: "button", onclick }, column.title, icon("down"));
    return h("th", { scope: "col", class: classOf(column) }, sorter);
  });

  /** @param {[entry: number, number: number, row: Row]} line */
  function tableRow([entry, number, row]) {
    const link = h("a", { href: `#/${view}/file-${file}-${entry}` }, columns[0].cell(row, number));
    const cells = columns.map((column, index) =>
      h("td", { class: classOf(column) }, index === 0 ? link : column.cell(row, number)),
    );
    return h("tr", { onclick: ({ target }) => target !== link && link.click() }, ...cells);
  }

  const pageNumber = h("input", { type: "number", min: 1, "aria-label": "Page" });
  set(pageNumber, { onchange: () => change({ page: pageNumber.valueAsNumber - 1 }) });
  const [first, previous, next, last] = [
    iconButton("first", "First page", () => change({ page: 0 })),
    iconButton("back", "Previous page", () => change({ page: paging.page - 1 })),
    iconButton("next", "Next page", () => change({ page: paging.page + 1 })),
    iconButton("last", "Last page", () => change({ page: pages })),
  ];

  const load = coalesce(async () => {
    /** @type {import("../types.js").Rows<Row>} */
    const found = await files.rows(file, paging);
    pages = found.pages;
    const nothing = h("tr", { class: "nothing" }, h("td", { colspan: columns.length }, "None."));
    fill(body, ...found.rows.map(tableRow), found.rows.length === 0 && nothing);
    const order = paging.descending ? "descending" : "ascending";
    for (const [index, heading] of headings.entries()) {
      set(heading, { "aria-sort": columns[index].name === paging.sort && order });
    }
    set(pageNumber, { max: pages }).valueAsNumber = found.page + 1;
    total.textContent = `of ${formatNumber(pages)}`;
    first.disabled = previous.disabled = found.page === 0;
    next.disabled = last.disabled = found.page === pages - 1;
  });
  await load();

  const chosen = filters.findIndex(
    ({ bot, failed }) => bot === paging.bot && failed === paging.failed,
  );
  const filter = select([...filters.map(({ label }) => label).entries()], chosen, {
    "aria-label": "Show",
    onchange: () => {
      const { bot, failed } = filters[filter.selectedIndex];
      return change({ bot, failed, page: 0 });
    },
  });
  return h(
    "section",
    { class: "card listing" },
    h(
      "header",
      {},
      filter,
      h("div", { class: "pager" }, first, previous, pageNumber, total, next, last),
    ),
    h("div", { class: "scroller" }, h("table", {}, h("thead", {}, h("tr", {}, ...headings)), body)),
  );
}
