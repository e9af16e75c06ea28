/** @file The league's tables, and the links and figures in them. */

import { h } from "../ui/dom.js";
import { formatNumber, formatRating, percent } from "../ui/format.js";
import { table } from "../ui/table.js";

/** @import { LeagueHome, Standing, VersionFigures } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Column } from "../ui/table.js" */
/** @typedef {LeagueHome["game"]} GameKind */

/** @type {(game: GameKind, score: number) => string} */
export const formatScore = (game, score) =>
  game === "mouse" ? formatNumber(score) : percent(score);

/** @type {(id: number, name: string) => Element} */
export const entrantLink = (id, name) => h("a", { href: `#/entrant/${id}` }, name);

/** @type {(game: GameKind, id: number, number: number) => Element} */
export const replayLink = (game, id, number) =>
  h(
    "a",
    { href: `#/${game === "mouse" ? "run" : "labyrinth"}/file-${id}-0` },
    formatNumber(number),
  );

/** @type {(game: GameKind) => Column<VersionFigures>[]} */
export const figureColumns = (game) => [
  ["Rating", ({ rating }) => (rating === null ? "–" : formatRating(rating)), "number"],
  ["95% interval", (row) => row.rating_interval?.map(formatRating).join(" to ") ?? "–", "number"],
  ["Score", ({ score }) => (score === null ? "–" : formatScore(game, score)), "number"],
  [game === "mouse" ? "Runs" : "Games", ({ games }) => formatNumber(games), "number"],
  [
    "Ejected",
    ({ ejected }) => h("span", { class: ejected > 0 && "bad" }, formatNumber(ejected)),
    "number",
  ],
];

/** @type {(game: GameKind) => Column<Standing>[]} */
export const standingColumns = (game) => [
  ["Rank", ({ rank }) => rank ?? "–", "rank"],
  ["Entrant", ({ id, name }) => entrantLink(id, name), "name"],
  ...figureColumns(game),
  ["Version", ({ version }) => version, "number"],
];

/**
 * The cells of the classes `name` and `text` are never cut short. On a narrow screen a row takes
 * several lines, so that no figure is left out.
 * @template Row
 * @param {string} title
 * @param {Column<Row>[]} columns
 * @param {...Child} controls
 */
export function leagueTable(title, columns, ...controls) {
  const row = h("div", { class: "wrap row table-controls" }, ...controls);
  const whole = table(title, columns, "None yet.", h("h2", {}, title), row);
  whole.element.classList.add("league-table");
  return whole;
}

/** @type {<Row>(title: string, columns: Column<Row>[], rows: Row[], ...controls: Child[]) => Element} */
export function tableCard(title, columns, rows, ...controls) {
  const { element, show } = leagueTable(title, columns, ...controls);
  show(rows);
  return element;
}
