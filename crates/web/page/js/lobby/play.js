/** @file The front page: start either game, or go back to one. */

import { lobby } from "../api.js";
import { h } from "../ui/dom.js";
import { cardList, gameItem, item } from "./card-list.js";
import { labyrinthCard } from "./labyrinth-card.js";
import { mouseCard } from "./mouse-card.js";

/** @type {import("../ui/view.js").View} */
export async function playView() {
  const offer = await lobby();
  const runs = offer.runs.map(({ source, name, live }) =>
    item(`mouse/${source}`, "flag", name, "Hidden maze", live && "In play"),
  );
  const games = [
    ...offer.games.map((game) => gameItem(game, "In play")).reverse(),
    ...runs.reverse(),
  ];
  const content = h(
    "div",
    { class: "sheet" },
    h("h1", { class: "visually-hidden" }, "Play"),
    h("div", { class: "games" }, labyrinthCard(offer), mouseCard(offer)),
    games.length > 0 && cardList("Your games", games),
  );
  return { title: "Play", section: "play", content };
}
