/** @file A record of Labyrinth games: the scores, then the games. */

import { files } from "../api.js";
import { h } from "../ui/dom.js";
import { count, formatNumber, formatRating, percent } from "../ui/format.js";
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

/** @type {import("./table.js").Column<GameRow>[]} */
const COLUMNS = [
  { name: "number", title: "Game", cell: (_, number) => formatNumber(number) },
  { name: "players", title: "Players", cell: ({ seats }) => names(seats, " vs "), isMinor: true },
  {
    name: "winners",
    title: "Winner",
    cell: ({ seats }) => h("strong", {}, names(seats.filter(({ won }) => won)) || "nobody"),
  },
  { name: "ending", title: "Ending", cell: ({ ending }) => ENDINGS[ending], isMinor: true },
  {
    name: "ejected",
    title: "Ejected",
    cell: ({ seats }) => h("span", { class: "bad" }, names(seats.filter(({ ejected }) => ejected))),
  },
  { name: "turns", title: "Turns", cell: ({ turns }) => formatNumber(turns), isNumber: true },
];

/**
 * @param {number} file
 * @param {URLSearchParams} query
 */
export async function gamesOf(file, query) {
  /** @type {GameFigures} */
  const { bots, verdict } = await files.figures(file);
  const filters = [
    { bot: "", failed: false, label: "All games" },
    ...bots.flatMap(({ label: bot }) => [
      { bot, failed: false, label: `Games of ${bot}` },
      { bot, failed: true, label: `Games that ${bot} lost` },
    ]),
  ];
  return [
    verdict && h("p", { class: "verdict" }, verdict),
    h("ul", { class: "standings", "aria-label": "Scores" }, ...bots.map(standing)),
    await pagedTable({ file, view: "labyrinth", columns: COLUMNS, filters }, query),
  ];
}

/** @param {BotStanding} bot */
function standing({ label, rank, games, score, score_interval: interval, rating, ejected }) {
  return h(
    "li",
    { class: "card standing" },
    h("h2", { title: label }, label),
    h(
      "p",
      {},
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
