/** @file Who won, and why. */

import { h } from "../ui/dom.js";
import { list } from "../ui/words.js";
import { avatarIcon } from "./art/pieces.js";

/** @import { Ending, Verdict } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Game } from "./game.js" */

/** @type {Record<Ending, (lastMover: string) => string>} */
const ENDINGS = {
  finished: (lastMover) => `${lastMover} got home, which ends the game.`,
  "nobody-moved": () => "A whole round went by without a move.",
  "nobody-left": () => "No player is left.",
  "round-limit": () => "The last round was played.",
};

/** @type {Record<Verdict["merit"], string>} */
const MERITS = {
  home: "got home first, and nobody had more treasures",
  survival: "outlasted everyone else",
  treasures: "had the most treasures",
  distance: "tied for the most treasures, and ended nearest to the goal",
};

/**
 * @param {Game} game
 * @param {Verdict} verdict
 * @param {...Child} actions
 */
export function verdictCard(game, { winners, ending, merit }, ...actions) {
  const names = list(winners.map((seat) => game.name(seat)));
  const isThirdPerson = winners.length === 1 && winners[0] !== game.log.human;
  const headline = winners.length === 0 ? "Nobody wins" : `${names} win${isThirdPerson ? "s" : ""}`;
  const lastMove = game.log.steps.findLast(({ choice }) => choice);
  const reasons = [
    merit !== "home" && ENDINGS[ending](lastMove ? game.name(lastMove.seat) : "A player"),
    winners.length > 0 && `${names} ${MERITS[merit]}.`,
  ];
  return h(
    "section",
    { class: "card verdict", role: "status" },
    h("div", { class: "verdict-emblem" }, ...winners.map((seat) => avatarIcon(game.looks[seat]))),
    h("h2", {}, headline),
    h("p", {}, reasons.filter(Boolean).join(" ")),
    actions.length > 0 && h("div", { class: "button-row" }, ...actions),
  );
}
