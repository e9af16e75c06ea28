/** @file What anyone may see of an entrant: versions, rivals and games. */

import { polled } from "../polled.js";
import { sheet } from "../ui/blocks.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formatNumber, formatTime } from "../ui/format.js";
import { league, owner, POLL_MS } from "./api.js";
import { ratingChart } from "./chart.js";
import { entrantLink, figureColumns, formatScore, replayLink, tableCard } from "./tables.js";

/** @import { HeadToHead, LeagueGame, LeagueSeat, PastVersion } from "../types.js" */
/** @import { Column } from "../ui/table.js" */
/** @import { GameKind } from "./tables.js" */

/** @type {Column<HeadToHead>[]} */
const RIVAL_COLUMNS = [
  ["Rival", ({ id, name }) => entrantLink(id, name)],
  ["Won", ({ won }) => formatNumber(won), "number"],
  ["Lost", ({ lost }) => formatNumber(lost), "number"],
  [
    "Share",
    ({ won, lost }) => h("div", { class: "bar", "--share": `${(100 * won) / (won + lost)}%` }),
  ],
];

/** @type {import("../ui/view.js").View} */
export async function entrantView({ id, signal }) {
  const [{ game }, { name }] = await Promise.all([league.home(), league.profile(id)]);
  const { element, run } = await entrantCards(game, id, false, signal);
  const content = sheet(h("h1", {}, name), element);
  return { title: name, section: "leaderboard", content, run };
}

/**
 * @param {GameKind} game
 * @param {string} id
 * @param {boolean} isOwner
 * @param {AbortSignal} signal
 */
export async function entrantCards(game, id, isOwner, signal) {
  /** @type {number | undefined} */
  let before;
  /** @param {number} [id] */
  const listBefore = (id) => {
    before = id;
    return cards.refresh();
  };
  const cards = await polled(
    () => Promise.all([league.profile(id), league.games(id, before)]),
    ([{ name, versions, rivals, history }, games]) => [
      tableCard("Versions", versionColumns(game, isOwner), versions),
      ratingChart([history]),
      tableCard(
        game === "mouse" ? "Runs" : "Games",
        gameColumns(game, name),
        games,
        iconButton("first", "Latest", () => listBefore()),
        iconButton("next", "Earlier", () => listBefore(games.at(-1)?.id ?? before)),
      ),
      tableCard("Head to head", RIVAL_COLUMNS, rivals),
    ],
    POLL_MS,
    signal,
  );
  return cards;
}

/** @type {(game: GameKind, isOwner: boolean) => Column<PastVersion>[]} */
function versionColumns(game, isOwner) {
  /** @param {PastVersion} row */
  const code = ({ version, has_code }) =>
    has_code &&
    iconButton("save", `Download version ${version}`, () =>
      owner.download(`me/versions/${version}`),
    );
  /** @type {Column<PastVersion>[]} */
  const columns = [
    ["Version", ({ version }) => version],
    ["Entered", ({ created }) => formatTime(created), "minor"],
    ...figureColumns(game),
  ];
  return isOwner ? [...columns, ["Code", code, "number"]] : columns;
}

/** @type {(game: GameKind, name: string) => Column<LeagueGame>[]} */
function gameColumns(game, name) {
  /** @type {(row: LeagueGame) => LeagueSeat} */
  const own = ({ seats }) => seats.find((seat) => seat.name === name) ?? seats[0];
  /** @param {LeagueSeat} seat */
  const result = ({ score, unsolved, ejected }) => {
    if (ejected) return h("span", { class: "bad" }, `Ejected: ${ejected}`);
    if (game === "mouse") return unsolved ? "Unsolved" : formatScore(game, score);
    return score === 0 ? "Lost" : h("strong", {}, score === 1 ? "Won" : "Shared the win");
  };
  /** @type {Column<LeagueGame>[]} */
  const columns = [
    ["Replay", ({ id }) => replayLink(game, id)],
    ["Finished", ({ finished }) => formatTime(finished), "minor"],
    ["Version", (row) => own(row).version, "minor"],
    [game === "mouse" ? "Score" : "Result", (row) => result(own(row))],
  ];
  if (game === "mouse") return columns;
  return [...columns, ["Players", ({ seats }) => seats.map((seat) => seat.name).join(" vs ")]];
}
