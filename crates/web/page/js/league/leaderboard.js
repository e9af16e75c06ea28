/** @file The leaderboard. */

import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { league } from "./api.js";
import { ratingChart } from "./chart.js";
import { live } from "./live.js";
import { entrantLink, figureColumns, tableCard } from "./tables.js";

/** @import { LeagueHome, Standing } from "../types.js" */

/** @type {import("../ui/view.js").View} */
export async function leaderboardView({ signal }) {
  const { element, run } = await live(league.home, draw, signal);
  const content = h("div", { class: "sheet" }, element);
  return { title: "Leaderboard", section: "leaderboard", content, run };
}

/** @param {LeagueHome} home */
function draw({ game, games, frozen, bots, waiting, history }) {
  const [name, noun] = game === "mouse" ? ["Hidden maze", "run"] : ["Labyrinth", "game"];
  /** @type {import("./tables.js").Column<Standing>[]} */
  const columns = [
    ["Rank", ({ rank }) => rank ?? "–"],
    ["Entrant", ({ id, name }) => entrantLink(id, name)],
    ...figureColumns(game),
    ["Version", ({ version }) => version, "number minor"],
  ];
  return [
    h("header", {}, h("h1", {}, `${name} league`), h("p", { class: "muted" }, count(games, noun))),
    frozen && h("p", { class: "warning", role: "note" }, "The entries are frozen for the final."),
    ratingChart(history),
    tableCard("Leaderboard", columns, bots),
    game === "mouse" &&
      h(
        "p",
        { class: "muted" },
        "Score is mean moves, or the contest's or mms score. Lower is better.",
      ),
    waiting.length > 0 && h("p", { class: "muted" }, `No bot yet: ${waiting.join(", ")}`),
  ];
}
