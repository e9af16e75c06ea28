/** @file The players: their treasures, goals and ejections, and whose turn it is. */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { count } from "../ui/words.js";
import { avatarIcon } from "./art/pieces.js";
import { placeName } from "./grid.js";

/** @import { Frame, Piece } from "../types.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {Frame} frame
 * @param {boolean} isFinal Whether `frame` is the last of a finished game.
 */
export function roster(game, frame, isFinal) {
  const rows = game.log.players.map((player, seat) => {
    const piece = frame.scene.pieces.find((candidate) => candidate.seat === seat);
    const hasWon = isFinal && game.log.verdict?.winners.includes(seat);
    return h(
      "li",
      { class: "player", "aria-current": seat === frame.mover && "true", "data-ejected": !piece },
      avatarIcon(game.looks[seat]),
      h(
        "div",
        { class: "player-words" },
        h("strong", { title: game.name(seat) }, game.name(seat)),
        h("small", {}, piece ? errand(game, piece, isFinal) : (player.ejection ?? "ejected")),
      ),
      hasWon && h("span", { class: "winner", role: "img", "aria-label": "winner" }, icon("trophy")),
      piece && treasures(piece.treasures),
    );
  });
  return h("ol", { class: "roster", "aria-label": "Players" }, ...rows);
}

/**
 * @param {Game} game
 * @param {Piece} piece
 * @param {boolean} isFinal
 */
function errand({ log }, { at, home, goal, homeward }, isFinal) {
  if (goal === undefined) return "Goal hidden";
  if (at === goal && !isFinal) return "On the goal: step off and come back";
  if (homeward) return at === goal ? "At home" : `Going home to ${placeName(home, log.columns)}`;
  return `Goal ${placeName(goal, log.columns)} · home ${placeName(home, log.columns)}`;
}

/** @param {number} number */
function treasures(number) {
  const label = count(number, "treasure");
  const properties = { class: "treasures", role: "img", title: label, "aria-label": label };
  return h("span", properties, icon("gem"), number);
}
