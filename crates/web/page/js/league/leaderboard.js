/** @file The leaderboard. */

import { polled } from "../polled.js";
import { muted, sheet, warning } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { league, POLL_MS } from "./api.js";
import { ratingChart } from "./chart.js";
import { entrantLink, figureColumns, tableCard } from "./tables.js";

/** @import { LeagueHome, Standing } from "../types.js" */

/** @type {import("../ui/view.js").View} */
export async function leaderboardView({ signal }) {
  const { element, run } = await polled(league.home, draw, POLL_MS, signal);
  const content = sheet(element);
  return { title: "Leaderboard", section: "leaderboard", content, run };
}

/** @param {LeagueHome} home */
function draw({ game, games, frozen, bots, waiting, history }) {
  const [name, noun] = game === "mouse" ? ["Hidden maze", "run"] : ["Labyrinth", "game"];
  /** @type {import("../ui/table.js").Column<Standing>[]} */
  const columns = [
    ["Rank", ({ rank }) => rank ?? "–"],
    ["Entrant", ({ id, name }) => entrantLink(id, name)],
    ...figureColumns(game),
    ["Version", ({ version }) => version, "number minor"],
  ];
  return [
    h("header", {}, h("h1", {}, `${name} league`), muted(count(games, noun))),
    frozen && warning("The entries are frozen for the final. This table leaves the final out."),
    ratingChart(history),
    tableCard("Leaderboard", columns, bots),
    game === "mouse" &&
      muted("Score is mean moves, or the contest's or mms score. Lower is better."),
    waiting.length > 0 && muted(`No bot yet: ${waiting.join(", ")}`),
  ];
}
