/** @file What anyone may see of an entrant: its result in the final, versions, games and rivals. */

import { poll, redrawn } from "../polled.js";
import { sheet } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { formatNumber, formatTime } from "../ui/format.js";
import { league, POLL_MS } from "./api.js";
import { ratingChart } from "./chart.js";
import { gameList } from "./games.js";
import { entrantLink, figureColumns, standingColumns, tableCard } from "./tables.js";

/** @import { HeadToHead, LeagueHome, PastVersion, Profile, Standing } from "../types.js" */
/** @import { Column } from "../ui/table.js" */
/** @import { GameKind } from "./tables.js" */

/** @type {Column<HeadToHead>[]} */
const RIVAL_COLUMNS = [
  ["Rival", ({ id, name }) => entrantLink(id, name), "name"],
  ["Won", ({ won }) => formatNumber(won), "number"],
  ["Lost", ({ lost }) => formatNumber(lost), "number"],
  [
    "Share",
    ({ won, lost }) => h("div", { class: "bar", "--share": `${(100 * won) / (won + lost)}%` }),
  ],
];

/** @type {import("../ui/view.js").View} */
export async function entrantView({ id, query, signal }) {
  const [home, profile] = await Promise.all([league.home(), league.profile(id)]);
  const cards = entrantCards(home.game, Number(id), query);
  await cards.show(home, profile);
  const refresh = async () => cards.show(await league.home(), await league.profile(id));
  function run() {
    cards.returnToPlace();
    return poll(refresh, POLL_MS, signal);
  }
  const content = sheet(cards.heading, ...cards.elements);
  return { title: profile.name, section: "leaderboard", content, run };
}

/**
 * @param {GameKind} game
 * @param {number} id
 * @param {URLSearchParams} query
 * @param {Column<PastVersion & { isCurrent: boolean }>[]} ownColumns More for each version.
 */
export function entrantCards(game, id, query, ...ownColumns) {
  const heading = redrawn((/** @type {string} */ name) => [h("h1", {}, name)]);
  const games = gameList(game, id, false, query);
  let finalGames = gameList(game, id, true, query);
  const result = redrawn((/** @type {Standing | null} */ standing) => [
    standing && tableCard("Result of the final", standingColumns(game), [standing]),
    standing && finalGames.element,
  ]);
  const versions = redrawn((/** @type {PastVersion[]} */ all) => {
    /** @type {typeof ownColumns} */
    const columns = [
      ["Version", ({ version }) => version],
      ["Entered", ({ created }) => formatTime(created)],
      ...figureColumns(game),
      ...ownColumns,
    ];
    const rows = all.map((row, index) => ({ ...row, isCurrent: index === 0 }));
    return [tableCard("Versions", columns, rows)];
  });
  const ratings = redrawn((/** @type {Profile} */ { history, rivals }) => [
    ratingChart([history]),
    tableCard("Head to head", RIVAL_COLUMNS, rivals),
  ]);

  /** @type {(home: LeagueHome, profile: Profile) => Promise<void>} */
  async function show(home, profile) {
    const standing = (home.is_final && home.bots.find((bot) => bot.id === id)) || null;
    // A withdrawn final may be followed by another, so start a new list of its games.
    if (!standing && finalGames.element.isConnected) finalGames = gameList(game, id, true, query);
    const played = profile.versions.reduce((sum, version) => sum + version.games, 0);
    await Promise.all([games.update(played), standing && finalGames.update(standing.games)]);
    heading.show(profile.name);
    result.show(standing);
    versions.show(profile.versions);
    ratings.show(profile);
  }

  function returnToPlace() {
    for (const list of [games, finalGames]) list.returnToPlace();
  }
  const elements = [result, versions, games, ratings].map((part) => part.element);
  return { heading: heading.element, elements, show, returnToPlace };
}
