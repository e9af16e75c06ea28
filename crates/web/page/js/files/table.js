/** @file A record's entries, a page at a time. The server sorts and filters them. */

import { files } from "../api.js";
import { lastListed } from "../back-link.js";
import { iconButton, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { table } from "../ui/table.js";
import { coalesce } from "../ui/tasks.js";
import { remember } from "../ui/view.js";

/** @import { Paging } from "../types.js" */
/** @import { Column } from "../ui/table.js" */

/** For each kind of record: the view of an entry, its noun, and the wording for a failure. */
const KINDS = {
  games: { view: "labyrinth", noun: "Game", failure: "lost" },
  runs: { view: "run", noun: "Run", failure: "failed or did not solve" },
};

/**
 * @template Row
 * @param {number} file
 * @param {keyof typeof KINDS} kind
 * @param {Record<string, Column<Row>>} columns Keyed by the server's names. They follow a column
 *   that links to each entry.
 * @param {string[]} bots Each has a filter for its entries, and one for its failures.
 * @param {URLSearchParams} query
 */
export async function pagedTable(file, kind, columns, bots, query) {
  const { view, noun, failure } = KINDS[kind];
  /** @type {Paging} */
  const paging = {
    sort: query.get("sort") ?? "number",
    descending: query.get("descending") === "true",
    page: Number(query.get("page")) || 0,
    bot: query.get("bot") ?? "",
    failed: query.get("failed") === "true",
  };
  let [pages, shown] = [1, ""];
  const total = h("span", { class: "muted" });

  /** @param {Partial<Paging>} changes */
  async function change(changes) {
    Object.assign(paging, changes);
    paging.page = Math.max(0, Math.min(Math.trunc(paging.page) || 0, pages - 1));
    remember(paging);
    lastListed.set(file, location.hash);
    await load();
  }

  const pageNumber = h("input", { type: "number", min: 1, "aria-label": "Page" });
  set(pageNumber, { onchange: () => change({ page: pageNumber.valueAsNumber - 1 }) });
  const [first, previous, next, last] = [
    iconButton("first", "First page", () => change({ page: 0 })),
    iconButton("back", "Previous page", () => change({ page: paging.page - 1 })),
    iconButton("next", "Next page", () => change({ page: paging.page + 1 })),
    iconButton("last", "Last page", () => change({ page: pages })),
  ];

  const filters = [
    { bot: "", failed: false, label: `All ${kind}` },
    ...bots.flatMap((bot) => [
      { bot, failed: false, label: `${noun}s of ${bot}` },
      { bot, failed: true, label: `${noun}s that ${bot} ${failure}` },
    ]),
  ];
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
  const pager = h("div", { class: "row pager" }, first, previous, pageNumber, total, next, last);

  /** @type {Record<string, Column<Row & { link: Element }>>} */
  const all = { number: [noun, ({ link }) => link], ...columns };
  const names = Object.keys(all);
  const listing = table(`${noun}s`, Object.values(all), "None.", filter, pager);
  for (const [index, sort] of names.entries()) {
    const onclick = () =>
      change({
        sort,
        descending: paging.sort === sort ? !paging.descending : sort === "loss",
        page: 0,
      });
    fill(listing.headings[index], h("button", { onclick }, all[sort][0], icon("down")));
  }
  set(listing.body, {
    class: "clickable",
    onclick: ({ target }) =>
      target.matches("a") || target.closest("tr")?.querySelector("a")?.click(),
  });

  const load = coalesce(async () => {
    /** @type {import("../types.js").Rows<Row>} */
    const found = await files.rows(file, paging);
    pages = found.pages;
    const rows = found.rows.map(([entry, number, row]) => {
      const link = h("a", { href: `#/${view}/file-${file}-${entry}` }, formatNumber(number));
      return { ...row, link };
    });
    // Redraw only on a change, since replacing a link drops its focus.
    const latest = JSON.stringify(found);
    if (latest !== shown) listing.show(rows);
    shown = latest;
    const order = paging.descending ? "descending" : "ascending";
    for (const [index, heading] of listing.headings.entries()) {
      set(heading, { "aria-sort": names[index] === paging.sort && order });
    }
    set(pageNumber, { max: pages }).valueAsNumber = found.page + 1;
    total.textContent = `of ${formatNumber(pages)}`;
    first.disabled = previous.disabled = found.page === 0;
    next.disabled = last.disabled = found.page === pages - 1;
  });
  await load();
  return { element: listing.element, load };
}
