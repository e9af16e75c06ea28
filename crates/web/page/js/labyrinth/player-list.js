/** @file The players: their treasures, goals and ejections, and whose turn it is. */

import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { avatarIcon } from "./art/pieces.js";
import { placeName } from "./grid.js";

/** @import { Frame, Piece } from "../types.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {Frame} frame
 * @param {boolean} isFinal Whether `frame` is the last of a finished game.
 */
export function playerList(game, frame, isFinal) {
  const rows = game.log.players.map((player, seat) => {
    const piece = frame.scene.pieces.find((candidate) => candidate.seat === seat);
    const hasWon = isFinal && game.log.result?.winners.includes(seat);
    return h(
      "li",
      { class: "player", "aria-current": seat === frame.mover && "true", "data-ejected": !piece },
      avatarIcon(game.styles[seat]),
      h(
        "div",
        { class: "player-text" },
        h("strong", { title: game.name(seat) }, game.name(seat)),
        h("small", {}, piece ? goalText(game, piece, isFinal) : (player.ejection ?? "ejected")),
      ),
      hasWon && h("span", { class: "winner", role: "img", "aria-label": "winner" }, icon("trophy")),
      piece && treasures(piece.treasures),
    );
  });
  return h("ol", { class: "players", "aria-label": "Players" }, ...rows);
}

/**
 * @param {Game} game
 * @param {Piece} piece
 * @param {boolean} isFinal
 */
function goalText({ log }, { at, home, goal }, isFinal) {
  if (!goal) return "Goal hidden";
  if (at === goal.at && !isFinal) return "On the goal: step off and come back";
  if (goal.homeward)
    return at === goal.at ? "At home" : `Going home to ${placeName(home, log.columns)}`;
  return `Goal ${placeName(goal.at, log.columns)} · home ${placeName(home, log.columns)}`;
}

/** @param {number} number */
function treasures(number) {
  const label = count(number, "treasure");
  const properties = { class: "treasures", role: "img", title: label, "aria-label": label };
  return h("span", properties, icon("gem"), number);
}
