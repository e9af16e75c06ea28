/** @file The leaderboard. */

import { polled } from "../polled.js";
import { muted, sheet, warning } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { league, POLL_MS } from "./api.js";
import { ratingChart } from "./chart.js";
import { deadlineText } from "./rules.js";
import { standingColumns, tableCard } from "./tables.js";

/** @import { LeagueHome } from "../types.js" */

/** @type {import("../ui/view.js").View} */
export async function leaderboardView({ signal }) {
  const { element, run } = await polled(league.home, draw, POLL_MS, signal);
  const content = sheet(element);
  return { title: "Leaderboard", section: "leaderboard", content, run };
}

/** @param {LeagueHome} home */
function draw({ game, games, frozen, bots, waiting, term, history, admission, briefing }) {
  const [name, noun] = game === "mouse" ? ["Hidden maze", "run"] : ["Labyrinth", "game"];
  const columns = standingColumns(game);
  const deadline = !frozen && admission.deadline !== null && ` ${deadlineText(admission)}`;
  const played = muted(`${count(games, noun)}${term ? " in the final" : ""}.`, deadline);
  const ranking = new Map(briefing.rules).get("Final");
  return [
    h("header", {}, h("h1", {}, `${name} league`), played),
    term && tableCard("Result of the final", columns, bots),
    term && ranking && muted(ranking),
    term && bots.some(({ rank }) => rank === null) && muted("A house bot takes no rank."),
    frozen &&
      !term &&
      warning("The entries are frozen for the final. This table leaves the final out."),
    ratingChart(history),
    tableCard(term ? "Before the final" : "Leaderboard", columns, (term ?? { bots }).bots),
    game === "mouse" &&
      muted("Score is mean moves, or the contest's or mms score. Lower is better."),
    waiting.length > 0 && muted(`No bot yet: ${waiting.join(", ")}`),
  ];
}
