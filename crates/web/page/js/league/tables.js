/** @file The league's tables, and the links and figures in them. */

import { h } from "../ui/dom.js";
import { formatNumber, formatRating, percent } from "../ui/format.js";

/** @import { LeagueHome, VersionFigures } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {LeagueHome["game"]} GameKind */

/**
 * @template Row
 * @typedef {[title: string, cell: (row: Row) => Child, classes?: string]} Column
 */

/** @type {(game: GameKind, score: number) => string} */
export const formatScore = (game, score) =>
  game === "mouse" ? formatNumber(score) : percent(score);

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
