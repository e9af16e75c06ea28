/** @file A record of runs: the plot and each bot's figures, then the runs. */

import { files } from "../api.js";
import { endingOf } from "../mouse/outcome.js";
import { h } from "../ui/dom.js";
import { count, formatNumber } from "../ui/format.js";
import { plot, seriesIcon } from "./plot.js";
import { pagedTable } from "./table.js";
import { MOVES, SECONDS } from "./units.js";

/** @import { ExplorerFigures, RunFigures, RunRow } from "../types.js" */
/** @import { Units } from "./units.js" */
/** @typedef {import("./table.js").Column<RunRow>} Column */

const SCORES = { moves: "mean cost", score: "mean mms score", contest: "mean score" };
const VERDICTS = { better: "Better than", worse: "Worse than", unclear: "Not told apart from" };

/** @type {(units: Units, value: number | null) => string} */
const orDash = ({ format }, value) => (value === null ? "–" : format(value));

/** @type {(units: Units, hasScore: boolean) => Column[]} */
function columns(units, hasScore) {
  /** @type {(name: "result" | "best" | "extra" | "score", title: string, isMinor?: boolean) => Column} */
  const figure = (name, title, isMinor) => ({
    name,
    title,
    cell: (row) => orDash(units, row[name]),
    isNumber: true,
    isMinor,
  });
  return [
    { name: "number", title: "Run", cell: (_, number) => formatNumber(number) },
    { name: "bot", title: "Bot", cell: ({ bot }) => h("strong", {}, bot) },
    { name: "maze", title: "Maze", cell: ({ maze }) => maze, isMinor: true },
    { name: "start", title: "Start", cell: ({ start }) => start, isMinor: true },
    {
      name: "ending",
      title: "Ending",
      cell: (row) =>
        h("span", { class: (row.result === null || row.failed) && "bad" }, endingOf(row)),
      isMinor: true,
    },
    ...(hasScore ? [figure("score", "Score")] : []),
    figure("result", units.result, hasScore),
    figure("best", units.best, true),
    figure("extra", "Extra"),
  ];
}

/**
 * @param {number} file
 * @param {URLSearchParams} query
 */
export async function runsOf(file, query) {
  /** @type {[RunFigures, import("../types.js").Series[]]} */
  const [{ measure, bots }, series] = await Promise.all([files.figures(file), files.plot(file)]);
  const units = measure === "contest" ? SECONDS : MOVES;
  const filters = [
    { bot: "", failed: false, label: "All runs" },
    ...bots.flatMap(({ standing: { label: bot } }) => [
      { bot, failed: false, label: `Runs of ${bot}` },
      { bot, failed: true, label: `Runs that ${bot} failed or did not solve` },
    ]),
  ];
  const chart = plot(file, series, units);
  const standings = bots.map((bot, index) =>
    standing(bot, index, bots[0].standing.label, measure, (isShown) =>
      chart.toggle(index, isShown),
    ),
  );
  return [
    h(
      "div",
      { class: "overview" },
      chart.element,
      h("ul", { class: "standings", "aria-label": "Bots" }, ...standings),
    ),
    await pagedTable(
      { file, view: "run", columns: columns(units, measure !== "moves"), filters },
      query,
    ),
  ];
}

/**
 * @param {ExplorerFigures} bot
 * @param {number} index
 * @param {string} first The bot that the others are compared with.
 * @param {RunFigures["measure"]} measure
 * @param {(isShown: boolean) => void} toggle
 */
function standing(bot, index, first, measure, toggle) {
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
    { class: "card standing" },
    h("label", {}, seriesIcon(index), h("h2", { title: label }, label), box),
    h(
      "p",
      {},
      h("strong", {}, orDash(units, score)),
      h("span", { class: "muted" }, SCORES[measure]),
    ),
    h(
      "small",
      { class: solved < games || ejected > 0 ? "bad" : "muted" },
      `Solved ${formatNumber(solved)} of ${count(games, isContest ? "contest" : "run")}`,
      ejected > 0 && ` · failed in ${formatNumber(ejected)}`,
    ),
    meanResult !== null && h("small", { class: "muted" }, means),
    verdict && h("small", {}, `${VERDICTS[verdict]} ${first}`, rank !== null && ` · rank ${rank}`),
  );
}
