/** @file Each bot's costliest turns in a record, which fill in as its games are analysed. */

import { files } from "../api.js";
import { card, muted } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { count, formatNumber, points } from "../ui/format.js";

/** Records with up to this many games are analysed automatically, and longer ones on request. */
const AUTOMATIC_GAMES = 200;

/**
 * @param {import("../types.js").Description} file
 * @param {() => Promise<void>} onChange Is called when more games have been analysed.
 */
export function costliestTurns({ id, entries }, onChange) {
  const [status, bots] = [muted(), h("ul", { class: "standings" })];
  const start = button("bulb", `Analyse ${count(entries, "game")}`, () => analyse());
  const header = h("header", { class: "wrap" }, h("h2", {}, "Costliest turns"), status, start);
  const key = `analysing ${location.pathname} ${id}`;
  let shown = "";

  async function analyse() {
    // Remember that the analysis was started, so that it resumes after viewing a replay.
    sessionStorage.setItem(key, "true");
    start.hidden = true;
    status.textContent = "Analysing…";
    for (let games = 0; games < entries; await onChange()) {
      const found = await files.losses(id);
      games = found.games;
      status.textContent =
        games < entries
          ? `Analysed ${formatNumber(games)} of ${count(entries, "game")}…`
          : "A loss is the chance of winning that a turn gave up.";
      // Redraw only on a change, since replacing a link drops its focus.
      const latest = JSON.stringify(found.bots);
      if (latest !== shown) fill(bots, ...found.bots.map(botItem));
      shown = latest;
    }
  }

  /** @param {import("../types.js").BotLosses} bot */
  function botItem({ name, mistakes, blunders, costliest }) {
    const links = costliest.map(([entry, game, turn, loss]) =>
      h(
        "a",
        { href: `#/labyrinth/file-${id}-${entry}?turn=${turn}` },
        `Game ${formatNumber(game)}, turn ${turn}: ${points(loss)}`,
      ),
    );
    const grades = `${count(mistakes, "mistake")} · ${count(blunders, "blunder")}`;
    const heading = h("h3", { class: "clipped", title: name }, name);
    return h("li", { class: "stack" }, heading, h("small", { class: "muted" }, grades), ...links);
  }
  if (entries <= AUTOMATIC_GAMES || sessionStorage.getItem(key)) analyse();
  return entries > 0 && card("stack costliest", header, bots);
}
