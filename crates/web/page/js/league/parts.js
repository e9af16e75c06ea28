/** @file What the league's views share: tables, figures and keeping up to date. */

import { h } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { every } from "../ui/motion.js";

/** @import { LeagueHome, VersionFigures } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {LeagueHome["game"]} GameKind */

const REFRESH_MS = 2000;
const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @template Row
 * @typedef {[title: string, cell: (row: Row) => Child, classes?: string]} Column
 */

/** @type {(seconds: number) => string} */
export const formatTime = (seconds) => TIMES.format(1000 * seconds);

/** @type {(rating: number) => string} */
export const formatRating = (rating) => `${rating >= 0.5 ? "+" : ""}${Math.round(rating) || 0}`;

/** @type {(game: GameKind, score: number) => string} */
export const formatScore = (game, score) =>
  game === "mouse" ? formatNumber(score) : `${(100 * score).toFixed(1)}%`;

/** @type {(id: number, name: string) => Element} */
export const entrantLink = (id, name) => h("a", { href: `#/entrant/${id}`, title: name }, name);

/** @type {(game: GameKind, id: number) => Element} */
export const replayLink = (game, id) =>
  h("a", { href: `#/${game === "mouse" ? "run" : "labyrinth"}/file-${id}-0` }, formatNumber(id));

/** @type {(game: GameKind) => Column<VersionFigures>[]} */
export const figureColumns = (game) => [
  ["Rating", ({ rating }) => (rating === null ? "–" : formatRating(rating)), "number"],
  ["95% interval", (row) => row.rating_interval?.map(formatRating).join(" to ") ?? "–", "number"],
  ["Score", ({ score }) => (score === null ? "–" : formatScore(game, score)), "number minor"],
  [game === "mouse" ? "Runs" : "Games", ({ games }) => formatNumber(games), "number minor"],
  [
    "Ejected",
    ({ ejected }) => h("span", { class: ejected > 0 && "bad" }, formatNumber(ejected)),
    "number minor",
  ],
];

/**
 * @template Row
 * @param {string} title
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {...Child} controls
 */
export function tableCard(title, columns, rows, ...controls) {
  const headings = columns.map(([text, , classes]) =>
    h("th", { scope: "col", class: classes }, text),
  );
  const lines = rows.map((row) =>
    h("tr", {}, ...columns.map(([, cell, classes]) => h("td", { class: classes }, cell(row)))),
  );
  const nothing = h("tr", {}, h("td", { colspan: columns.length, class: "muted" }, "None yet."));
  const table = h(
    "table",
    { "aria-label": title },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...lines, rows.length === 0 && nothing),
  );
  return h(
    "section",
    { class: "card listing league-table" },
    h("header", {}, h("h2", {}, title), h("div", { class: "pager" }, ...controls)),
    h("div", { class: "scroller" }, table),
  );
}

/**
 * Shows what `draw` makes of what `load` gives, and does so again whenever that has changed.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child[]} draw
 * @param {AbortSignal} signal
 */
export async function live(load, draw, signal) {
  const element = h("div", { class: "league-live" });
  let shown = "";
  async function refresh() {
    const data = await load();
    if (JSON.stringify(data) === shown) return;
    shown = JSON.stringify(data);
    const href = element.querySelector(":focus")?.getAttribute("href");
    element.replaceChildren(...draw(data).filter((child) => child instanceof Node));
    [...element.querySelectorAll("a")]
      .find((link) => link.hash === href)
      ?.focus({ preventScroll: true });
  }
  const run = () =>
    every(REFRESH_MS, signal, async () => {
      // A proxy answers with an error while the league restarts.
      const isStale = await refresh().then(
        () => false,
        () => !signal.aborted,
      );
      document.querySelector(".offline")?.toggleAttribute("hidden", !isStale);
    });
  await refresh();
  return { element, refresh, run };
}
