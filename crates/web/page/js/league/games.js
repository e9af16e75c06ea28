/** @file An entrant's games. The list changes only when its reader asks, or while it is empty. */

import { lastListed } from "../back-link.js";
import { button } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { count, formatTime } from "../ui/format.js";
import { coalesce } from "../ui/tasks.js";
import { remember } from "../ui/view.js";
import { league } from "./api.js";
import { formatScore, leagueTable, replayLink } from "./tables.js";

/** @import { LeagueGame, LeagueRival, LeagueSeat } from "../types.js" */
/** @import { Column } from "../ui/table.js" */
/** @import { GameKind } from "./tables.js" */

const PAGE_GAMES = 20;
/** The most rivals named in a run's row. Its replay offers the rest. */
const NAMED_RIVALS = 3;

/**
 * @param {GameKind} game
 * @param {number} entrant
 * @param {boolean} final Whether it lists the final's games, in place of the term's.
 * @param {URLSearchParams} query
 */
export function gameList(game, entrant, final, query) {
  const prefix = final ? "final-" : "";
  let before = Number(query.get(`${prefix}before`)) || undefined;
  /** @type {LeagueGame[]} */
  let games = [];
  /** How many games the entrant has played, now and when the list was loaded. */
  let [played, playedAtLoad] = [0, 0];

  const losses = h("input", { type: "checkbox", checked: query.get(`${prefix}losses`) === "true" });
  set(losses, { onchange: () => turnTo(undefined) });
  const latest = button("first", "Latest", () => turnTo(undefined));
  const earlier = button("next", "Earlier", () => turnTo(games.at(-1)?.id));
  const title = `${game === "mouse" ? "Runs" : "Games"}${final ? " in the final" : ""}`;
  const { element, body, show } = leagueTable(
    title,
    columns(game, entrant, final),
    h("label", { class: "row" }, losses, "Only losses"),
    latest,
    earlier,
  );
  const load = coalesce(async () => {
    games = await league.games(entrant, { before, losses: losses.checked, final });
    earlier.disabled = games.length < PAGE_GAMES;
    playedAtLoad = played;
    show(games);
    markLatest();
  });
  const markLatest = () =>
    latest.classList.toggle("primary", before !== undefined || played !== playedAtLoad);

  /** @type {(from: number | undefined, opened?: string | null) => void} */
  function keepPlace(from, opened = null) {
    const place = { [`${prefix}before`]: from ?? null, [`${prefix}losses`]: losses.checked };
    remember({ ...place, opened });
  }

  /** @param {number | undefined} id */
  function turnTo(id) {
    before = id;
    keepPlace(id);
    return load();
  }

  body.addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a");
    if (!link) return;
    keepPlace(games[0].id + 1, link.hash);
    lastListed.set("league", location.hash);
  });

  return {
    element,
    /** @param {number} count The games that the entrant has played by now. */
    async update(count) {
      played = count;
      if (games.length === 0) await load();
      markLatest();
    },
    /** Brings the link that was followed from this list back into view. */
    returnToPlace() {
      const link = [...body.querySelectorAll("a")].find(({ hash }) => hash === query.get("opened"));
      link?.scrollIntoView({ block: "center" });
      link?.focus();
    },
  };
}

/** @type {(game: GameKind, entrant: number, final: boolean) => Column<LeagueGame>[]} */
function columns(game, entrant, final) {
  /** @type {(row: LeagueGame) => LeagueSeat} */
  const own = ({ seats }) => seats.find((seat) => seat.entrant === entrant) ?? seats[0];
  /** @param {LeagueSeat} seat */
  const result = ({ score, unsolved, ejected }) => {
    if (ejected) return h("span", { class: "bad" }, `Ejected: ${ejected}`);
    if (game === "mouse") return unsolved ? "Unsolved" : formatScore(game, score);
    return score === 0 ? "Lost" : h("strong", {}, score === 1 ? "Won" : "Shared the win");
  };
  /** @type {Column<LeagueGame>[]} */
  const term = [
    ["Finished", ({ finished }) => formatTime(finished)],
    ["Version", (row) => own(row).version],
  ];
  return [
    ["Replay", ({ id, number }) => replayLink(game, id, number)],
    ...(final ? [] : term),
    [game === "mouse" ? "Score" : "Result", (row) => result(own(row))],
    game === "mouse"
      ? ["Rivals to race", rivalsOf, "text"]
      : ["Players", ({ seats }) => seats.map((seat) => seat.name).join(" vs "), "text"],
  ];
}

/** @param {LeagueGame} run */
function rivalsOf({ id, rivals }) {
  /** @type {(verb: string, result: LeagueRival["result"]) => Element | false} */
  const line = (verb, result) => {
    const all = rivals.filter((rival) => rival.result === result);
    const links = all
      .slice(0, NAMED_RIVALS)
      .map(({ game, name }) => h("a", { href: `#/run/file-${id}-0?rival=file-${game}-0` }, name));
    const rest = all.length > NAMED_RIVALS && ` and ${count(all.length - NAMED_RIVALS, "other")}`;
    const names = links.flatMap((link, index) => [index > 0 ? ", " : " ", link]);
    return all.length > 0 && h("p", {}, verb, ...names, rest);
  };
  if (rivals.length === 0) return "–";
  return h("div", {}, line("Lost to", "lost"), line("Tied with", "tied"), line("Beat", "won"));
}
