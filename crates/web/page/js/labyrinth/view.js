/** @file A Labyrinth game: to play while its human is still playing, and otherwise to watch. */

import { labyrinth } from "../api.js";
import { backLink } from "../back-link.js";
import { Game } from "./game.js";
import { observerPage } from "./observe.js";
import { playPage } from "./play.js";

/** @type {import("../ui/view.js").View} */
export async function labyrinthView(visit) {
  const game = new Game(visit.id, await labyrinth.log(visit.id));
  const isReview = !game.log.live && visit.query.has("frame");
  if (game.log.human !== null && !isReview) return playPage(game, visit.signal);
  return observerPage(game, visit, await backLink(visit.id));
}
