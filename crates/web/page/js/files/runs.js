/** @file A record of runs: the plot and each bot's figures, then the runs. */

import { files } from "../api.js";
import { endingOf } from "../mouse/outcome.js";
import { h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { plot, seriesIcon } from "./plot.js";
import { pagedTable } from "./table.js";
import { MOVES, SECONDS } from "./units.js";

/** @import { ExplorerFigures, RunRow } from "../types.js" */
/** @import { Units } from "./units.js" */
/** @typedef {import("./table.js").Column<RunRow>} Column */

/** @type {(units: Units, value: number | null) => string} */
const orDash = ({ format }, value) => (value === null ? "–" : format(value));

/** @type {(units: Units) => Column[]} */
function columns(units) {
  /** @type {(name: "result" | "best" | "extra" | "score", title: string, isMinor?: boolean) => Column} */
  const figure = (name, title, isMinor) => ({
    name,
    title,
    cell: (row) => orDash(units, row[name]),
    isNumber: true,
    isMinor,
  });
  return [
    { name: "number", title: "Run", cell: (_, entry) => formatNumber(entry) },
    { name: "bot", title: "Bot", cell: ({ bot }) => h("strong", {}, bot) },
    { name: "maze", title: "Maze", cell: ({ maze }) => maze, isMinor: true },
    { name: "start", title: "Start", cell: ({ start }) => start, isMinor: true },
    {
      name: "ending",
      title: "Ending",
      cell: (row) => h("span", { class: row.result === null && "bad" }, endingOf(row)),
      isMinor: true,
    },
    ...(units === SECONDS ? [figure("score", "Score")] : []),
    figure("result", units.result, units === SECONDS),
    figure("best", units.best, true),
    figure("extra", "Extra"),
  ];
}

/**
 * @param {number} file
 * @param {URLSearchParams} query
 */
export async function runsOf(file, query) {
  /** @type {[ExplorerFigures[], import("../types.js").Series[]]} */
  const [bots, series] = await Promise.all([files.figures(file), files.plot(file)]);
  const units = bots.some(({ isContest }) => isContest) ? SECONDS : MOVES;
  const filters = [
    { bot: "", failed: false, label: "All runs" },
    ...bots.flatMap(({ label: bot }) => [
      { bot, failed: false, label: `Runs of ${bot}` },
      { bot, failed: true, label: `Runs that ${bot} did not solve` },
    ]),
  ];
  const chart = plot(file, series, units);
  const standings = bots.map((bot, index) =>
    standing(bot, index, bots[0].label, units, (isShown) => chart.toggle(index, isShown)),
  );
  return [
    h(
      "div",
      { class: "overview" },
      chart.element,
      h("ul", { class: "standings", "aria-label": "Bots" }, ...standings),
    ),
    await pagedTable({ file, view: "run", columns: columns(units), filters }, query),
  ];
}

/**
 * @param {ExplorerFigures} bot
 * @param {number} index
 * @param {string} first The bot that the others are compared with.
 * @param {Units} units
 * @param {(isShown: boolean) => void} toggle
 */
function standing(bot, index, first, units, toggle) {
  const { label, runs, solved, isContest, score, meanResult, meanBest, verdict } = bot;
  const means = `${units.result} ${orDash(units, meanResult)}, ${units.best.toLowerCase()} ${orDash(units, meanBest)}`;
  const box = h("input", {
    type: "checkbox",
    checked: true,
    "aria-label": `Plot ${label}`,
    onchange: () => toggle(box.checked),
  });
  return h(
    "li",
    { class: "card standing" },
    h("label", {}, seriesIcon(index), h("h2", { title: label }, label), box),
    h(
      "p",
      {},
      h("strong", {}, orDash(units, score)),
      h("span", { class: "muted" }, isContest ? "mean score" : "mean cost"),
    ),
    h(
      "small",
      { class: solved < runs ? "bad" : "muted" },
      `Solved ${formatNumber(solved)} of ${count(runs, isContest ? "contest" : "run")}`,
    ),
    h("small", { class: "muted" }, means),
    verdict && h("small", {}, `${verdict} ${first}`),
  );
}
