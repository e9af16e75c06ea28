/** @file The players: their treasures, goals and ejections, and whose turn it is. */

import { fill, h, set } from "../ui/dom.js";
import { failureText } from "../ui/failure.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { avatarIcon } from "./art/pieces.js";
import { placeName } from "./grid.js";

/** @import { Frame, Piece } from "../types.js" */
/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function playerList(game) {
  const rows = game.log.players.map(() => h("li", { class: "row player" }));
  const element = h("ol", { class: "stack players", "aria-label": "Players" }, ...rows);

  /**
   * @param {Frame} frame
   * @param {boolean} isLast Whether `frame` is the latest.
   */
  function show({ scene, mover }, isLast) {
    const isFinal = isLast && mover === null;
    for (const [seat, row] of rows.entries()) {
      const piece = scene.pieces.find((candidate) => candidate.seat === seat);
      const hasWon = isFinal && game.log.result?.winners.includes(seat);
      // Do not redraw an ejected player's row, which would collapse its open details.
      if (!piece && row.hasAttribute("data-ejected")) continue;
      const { ejection } = game.log.players[seat];
      const note = piece ? goalText(game, piece, isFinal) : game.hasResigned(seat) && "Resigned";
      fill(
        set(row, { "aria-current": seat === mover && "true", "data-ejected": !piece }),
        avatarIcon(game.styles[seat]),
        h(
          "div",
          { class: "player-text" },
          h("strong", {}, game.name(seat)),
          note ? h("small", { class: "muted" }, note) : failureText(ejection ?? "ejected"),
        ),
        hasWon &&
          h("span", { class: "row winner", role: "img", "aria-label": "winner" }, icon("trophy")),
        piece && treasures(piece.treasures),
      );
    }
  }
  return { element, show };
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
  const properties = { class: "row treasures", role: "img", title: label, "aria-label": label };
  return h("span", properties, icon("gem"), number);
}
