/** @file The front page: start either game, or go back to one. */

import { lobby } from "../api.js";
import { h } from "../ui/dom.js";
import { labyrinthCard } from "./labyrinth-card.js";
import { mouseCard } from "./mouse-card.js";
import { gameItem, item, shelf } from "./shelf.js";

/** @type {import("../ui/view.js").View} */
export async function playView() {
  const offer = await lobby();
  const walks = offer.walks.map(({ source, name, live }) =>
    item(`mouse/${source}`, "flag", name, "Hidden maze", live && "In play"),
  );
  const games = [
    ...offer.tables.map((game) => gameItem(game, "In play")).reverse(),
    ...walks.reverse(),
  ];
  const content = h(
    "div",
    { class: "sheet" },
    h("h1", { class: "unseen" }, "Play"),
    h("div", { class: "games" }, labyrinthCard(offer), mouseCard(offer)),
    games.length > 0 && shelf("Your games", games),
  );
  return { title: "Play", section: "play", content };
}
