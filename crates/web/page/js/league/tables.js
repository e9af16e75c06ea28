/** @file The league's tables, and the links and figures in them. */

import { h } from "../ui/dom.js";
import { formatNumber, formatRating, percent } from "../ui/format.js";
import { table } from "../ui/table.js";

/** @import { LeagueHome, VersionFigures } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Column } from "../ui/table.js" */
/** @typedef {LeagueHome["game"]} GameKind */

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
  const pager = h("div", { class: "row pager" }, ...controls);
  const { element, show } = table(title, columns, "None yet.", h("h2", {}, title), pager);
  show(rows);
  return element;
}
