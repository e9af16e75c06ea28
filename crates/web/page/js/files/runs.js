/** @file A record of runs: the plot and each bot's figures, then the runs. */

import { files } from "../api.js";
import { endingOf, roundParts } from "../mouse/outcome.js";
import { clippedPath } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { plot, seriesIcon } from "./plot.js";
import { pagedTable } from "./table.js";
import { MOVES, SECONDS } from "./units.js";

/** @import { ExplorerFigures, RunFigures, RunRow } from "../types.js" */
/** @import { Units } from "./units.js" */
/** @typedef {import("../ui/table.js").Column<RunRow>} Column */

const SCORES = { moves: "mean cost", score: "mean mms score", contest: "mean score" };
const VERDICTS = { better: "Better than", worse: "Worse than", unclear: "Not told apart from" };

/** @type {(units: Units, value: number | null) => string} */
const orDash = ({ format }, value) => (value === null ? "–" : format(value));

/** @type {(units: Units, hasScore: boolean, hasParts: boolean) => Record<string, Column>} */
function columns(units, hasScore, hasParts) {
  /** @type {(name: "result" | "best" | "extra" | "score", title: string, isMinor?: boolean) => Column} */
  const figure = (name, title, isMinor) => [
    title,
    (row) => orDash(units, row[name]),
    isMinor ? "number minor" : "number",
  ];
  /** @type {(name: "search" | "touches", title: string) => Column} */
  const penalty = (name, title) => [
    title,
    ({ score, result: run, search, touches }) =>
      run === null || search === null || touches === null
        ? "–"
        : units.format(roundParts(score, { run, search, touches })[name]),
    "number minor",
  ];
  /** @param {RunRow} row */
  const ending = (row) =>
    h("span", { class: (row.result === null || row.failed) && "bad" }, endingOf(row));
  return {
    bot: ["Bot", ({ bot }) => h("strong", {}, bot)],
    maze: ["Maze", ({ maze }) => clippedPath(maze), "elastic"],
    ...(units === MOVES && { start: ["Start", ({ start }) => start, "minor"] }),
    ending: ["Ending", ending, "minor"],
    ...(hasScore && { score: figure("score", "Score") }),
    result: figure("result", units.result, hasScore),
    ...(hasParts && {
      search: penalty("search", "Search penalty"),
      touches: penalty("touches", "Touch penalty"),
    }),
    best: figure("best", units.best, true),
    extra: figure("extra", "Extra"),
  };
}

/**
 * @param {import("../types.js").Description} description
 * @param {URLSearchParams} query
 */
export async function runsOf({ id: file }, query) {
  /** @type {RunFigures} */
  const { measure, contest, hasParts, misread, bots } = await files.figures(file);
  const units = measure === "contest" ? SECONDS : MOVES;
  const labels = bots.map(({ standing }) => standing.label);
  const chart = plot(file, bots, units);
  const standings = bots.map((bot, index) =>
    standing(bot, index, labels, measure, (isShown) => chart.toggle(index, isShown)),
  );
  return [
    contest !== null && h("p", { class: "muted" }, `Contests under ${contest}`),
    misread !== null && h("p", { class: "muted" }, `Each reading is wrong with chance ${misread}`),
    h(
      "div",
      { class: "overview" },
      chart.element,
      h("ul", { class: "standings", "aria-label": "Bots" }, ...standings),
    ),
    (await pagedTable(file, "runs", columns(units, measure !== "moves", hasParts), labels, query))
      .element,
  ];
}

/**
 * @param {ExplorerFigures} bot
 * @param {number} index
 * @param {string[]} labels Those of all the bots. The others are compared with the first.
 * @param {RunFigures["measure"]} measure
 * @param {(isShown: boolean) => void} toggle
 */
function standing(bot, index, labels, measure, toggle) {
  const isContest = measure === "contest";
  const units = isContest ? SECONDS : MOVES;
  const { solved, meanResult, meanBest, verdict } = bot;
  const { label, rank, games, ejected, score } = bot.standing;
  const means = `${units.result} ${orDash(units, meanResult)}, ${units.best.toLowerCase()} ${orDash(units, meanBest)}`;
  const box = h("input", {
    type: "checkbox",
    checked: true,
    "aria-label": `Plot ${label}`,
    onchange: () => toggle(box.checked),
  });
  return h(
    "li",
    { class: "card stack standing" },
    h(
      "label",
      { class: "row" },
      seriesIcon(index),
      h("h2", { class: "clipped", title: label }, label),
      box,
    ),
    h(
      "p",
      { class: "wrap" },
      h("strong", {}, orDash(units, score)),
      h("span", { class: "muted" }, SCORES[measure]),
    ),
    h(
      "small",
      { class: solved < games || ejected > 0 ? "bad" : "muted" },
      `${isContest ? "Finished" : "Solved"} ${formatNumber(solved)} of ${count(games, isContest ? "contest" : "run")}`,
      ejected > 0 && ` · failed in ${formatNumber(ejected)}`,
    ),
    meanResult !== null && h("small", { class: "muted" }, means),
    verdict && h("small", {}, `${VERDICTS[verdict]} ${labels[0]}`),
    rank !== null && labels.length > 1 && h("small", {}, `Rank ${rank}`),
  );
}
