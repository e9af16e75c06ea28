/** @file A record of Labyrinth games: the scores, then the games. */

import { files } from "../api.js";
import { h } from "../ui/dom.js";
import { count, formatNumber, formatRating, percent } from "../ui/format.js";
import { costliestTurns } from "./losses.js";
import { pagedTable } from "./table.js";

/** @import { BotStanding, Ending, GameFigures, GameRow, Seat } from "../types.js" */

/** @type {Record<Ending, string>} */
const ENDINGS = {
  finished: "Got home",
  "nobody-moved": "Nobody moved",
  "nobody-left": "Nobody left",
  "round-limit": "Last round",
};

/** @type {(seats: Seat[], separator?: string) => string} */
const names = (seats, separator = ", ") => seats.map(({ name }) => name).join(separator);

/** @type {Record<string, import("../ui/table.js").Column<GameRow>>} */
const COLUMNS = {
  players: ["Players", ({ seats }) => names(seats, " vs "), "minor"],
  winners: [
    "Winner",
    ({ seats }) => h("strong", {}, names(seats.filter(({ won }) => won)) || "nobody"),
  ],
  ending: ["Ending", ({ ending }) => ENDINGS[ending], "minor"],
  ejected: [
    "Ejected",
    ({ seats }) => h("span", { class: "bad" }, names(seats.filter(({ ejected }) => ejected))),
  ],
  turns: ["Turns", ({ turns }) => formatNumber(turns), "number"],
  loss: ["Worst loss", ({ loss }) => (loss === null ? "–" : Math.round(100 * loss)), "number"],
};

/**
 * @param {import("../types.js").Description} file
 * @param {URLSearchParams} query
 */
export async function gamesOf(file, query) {
  /** @type {GameFigures} */
  const { bots, verdict } = await files.figures(file.id);
  const labels = bots.map(({ label }) => label);
  const { ejected: _, ...others } = COLUMNS;
  const columns = bots.some(({ ejected }) => ejected > 0) ? COLUMNS : others;
  const table = await pagedTable(file.id, "games", columns, labels, query);
  return [
    verdict && h("p", { class: "verdict" }, verdict),
    h("ul", { class: "standings", "aria-label": "Scores" }, ...bots.map(standing)),
    costliestTurns(file, table.load),
    table.element,
  ];
}

/** @param {BotStanding} bot */
function standing({ label, rank, games, score, score_interval: interval, rating, ejected }) {
  return h(
    "li",
    { class: "card stack standing" },
    h("h2", { class: "clipped", title: label }, label),
    h(
      "p",
      { class: "wrap" },
      h("strong", {}, score === null ? "–" : percent(score)),
      interval &&
        h("span", { class: "muted", title: "95% interval" }, interval.map(percent).join(" to ")),
    ),
    h("div", { class: "bar", "--share": percent(score ?? 0) }),
    h(
      "small",
      { class: "muted" },
      rank !== null && `Rank ${rank} · `,
      `Share of ${count(games, "game")} won`,
      rating !== null && ` · Elo ${formatRating(rating)}`,
      ejected > 0 && h("span", { class: "bad" }, ` · ejected from ${formatNumber(ejected)}`),
    ),
  );
}
