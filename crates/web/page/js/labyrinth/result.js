/** @file Who won, and why. */

import { buttonRow, muted } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { list, sentence } from "../ui/format.js";
import { avatarIcon } from "./art/pieces.js";

/** @import { Ending, GameResult } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Game } from "./game.js" */

/** @type {Record<Ending, (lastMover: string) => string>} */
const ENDINGS = {
  finished: (lastMover) => `${lastMover} got home, which ends the game.`,
  "nobody-moved": () => "A whole round went by without a move.",
  "nobody-left": () => "No player is left.",
  "round-limit": () => "The last round was played.",
};

/** @type {Record<GameResult["reason"], string>} */
const REASONS = {
  home: "got home first, and nobody had more treasures",
  survival: "outlasted everyone else",
  treasures: "had the most treasures",
  distance: "tied for the most treasures, and ended nearest to the goal",
};

/**
 * @param {Game} game
 * @param {...Child} actions
 */
export function resultCard(game, ...actions) {
  const { result, warning } = game.log;
  const buttons = actions.length > 0 && buttonRow(...actions);
  const status = { class: "card stack result", role: "status" };
  if (!result) return h("section", status, h("h2", {}, "The game was abandoned"), buttons);
  const { winners, ending, reason } = result;
  const names = list(winners.map((seat) => game.name(seat)));
  const isThirdPerson = winners.length === 1 && winners[0] !== game.log.human;
  const headline = winners.length === 0 ? "Nobody wins" : `${names} win${isThirdPerson ? "s" : ""}`;
  const lastMove = game.log.steps.findLast(({ choice }) => choice);
  const reasons = [
    reason !== "home" && ENDINGS[ending](lastMove ? game.name(lastMove.seat) : "A player"),
    winners.length > 0 && `${names} ${REASONS[reason]}.`,
  ];
  return h(
    "section",
    status,
    h("div", { class: "result-icons" }, ...winners.map((seat) => avatarIcon(game.styles[seat]))),
    h("h2", {}, headline),
    muted(reasons.filter(Boolean).join(" ")),
    warning && h("p", { class: "warning", role: "alert" }, sentence(warning)),
    buttons,
  );
}
