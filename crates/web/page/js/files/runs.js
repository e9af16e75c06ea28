/** @file A record of runs: the plot and each bot's figures, then the runs. */

import { files } from "../api.js";
import { endingOf } from "../mouse/outcome.js";
import { h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { plot, seriesIcon } from "./plot.js";
import { pagedTable } from "./table.js";

/** @import { ExplorerFigures, RunRow } from "../types.js" */

/** @type {(value: number | null) => string} */
const numberOrDash = (value) => (value === null ? "–" : formatNumber(value));

/** @type {import("./table.js").Column<RunRow>[]} */
const COLUMNS = [
  { name: "number", title: "Run", cell: (_, entry) => formatNumber(entry) },
  { name: "bot", title: "Bot", cell: ({ bot }) => h("strong", {}, bot) },
  { name: "maze", title: "Maze", cell: ({ maze }) => maze, isMinor: true },
  { name: "start", title: "Start", cell: ({ start }) => start, isMinor: true },
  {
    name: "ending",
    title: "Ending",
    cell: (row) => h("span", { class: row.moves === null && "bad" }, endingOf(row)),
    isMinor: true,
  },
  { name: "moves", title: "Moves", cell: ({ moves }) => numberOrDash(moves), isNumber: true },
  {
    name: "shortest",
    title: "Shortest",
    cell: ({ shortest }) => numberOrDash(shortest),
    isNumber: true,
    isMinor: true,
  },
  {
    name: "detour",
    title: "Extra",
    cell: ({ moves, shortest }) =>
      numberOrDash(moves === null || shortest === null ? null : moves - shortest),
    isNumber: true,
  },
];

/**
 * @param {number} file
 * @param {URLSearchParams} query
 */
export async function runsOf(file, query) {
  /** @type {[ExplorerFigures[], import("../types.js").Series[]]} */
  const [bots, series] = await Promise.all([files.bots(file), files.plot(file)]);
  const filters = [
    { bot: "", failed: false, label: "All runs" },
    ...bots.flatMap(({ label: bot }) => [
      { bot, failed: false, label: `Runs of ${bot}` },
      { bot, failed: true, label: `Runs that ${bot} did not solve` },
    ]),
  ];
  const chart = plot(file, series);
  const standings = bots.map((bot, index) =>
    standing(bot, index, (isShown) => chart.toggle(index, isShown)),
  );
  return [
    h(
      "div",
      { class: "overview" },
      chart.element,
      h("ul", { class: "standings", "aria-label": "Bots" }, ...standings),
    ),
    await pagedTable({ file, view: "run", columns: COLUMNS, filters }, query),
  ];
}

/**
 * @param {ExplorerFigures} bot
 * @param {number} index
 * @param {(isShown: boolean) => void} toggle
 */
function standing({ label, runs, solved, mean_moves, mean_shortest }, index, toggle) {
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
      h("strong", {}, numberOrDash(mean_moves)),
      h("span", { class: "muted" }, `mean moves; shortest ${numberOrDash(mean_shortest)}`),
    ),
    h(
      "small",
      { class: solved < runs ? "bad" : "muted" },
      `Solved ${formatNumber(solved)} of ${count(runs, "run")}`,
    ),
  );
}
