/** @file The front page: start either game, or go back to one. */

import { lobby } from "../api.js";
import { polled } from "../polled.js";
import { sheet } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { cardList, gameItem, item, POLL_MS } from "./card-list.js";
import { labyrinthCard } from "./labyrinth-card.js";
import { mouseCard } from "./mouse-card.js";

/** @type {import("../ui/view.js").View} */
export async function playView({ signal }) {
  const [offer, lists] = await Promise.all([lobby(), polled(lobby, drawLists, POLL_MS, signal)]);
  const content = sheet(
    h("h1", { class: "visually-hidden" }, "Play"),
    h("div", { class: "games" }, labyrinthCard(offer), mouseCard(offer)),
    lists.element,
  );
  return { title: "Play", section: "play", content, run: lists.run };
}

/** @param {import("../types.js").Lobby} offer */
function drawLists({ games, runs, workbenches }) {
  const played = [...runs.map(runItem), ...games.map((game) => gameItem(game, "In play"))];
  return [
    cardList("Your mazes", workbenches.map(workbenchItem).reverse()),
    cardList("Your games", played.reverse()),
  ];
}

/** @param {import("../types.js").ListedWorkbench} workbench */
function workbenchItem({ id, name, width, height, unsaved }) {
  const facts = `Workbench · ${width}×${height}`;
  return item(`workbench/${id}?edit=true`, "edit", name, facts, unsaved && "Unsaved");
}

/** @param {import("../types.js").ListedRun} run */
function runItem({ source, name, width, height, moves, live, solved }) {
  const result = live ? "" : solved ? "won in " : "gave up after ";
  const facts = `Hidden maze · ${width}×${height} · ${result}${count(moves, "move")}`;
  return item(`mouse/${source}`, "flag", name, facts, live && "In play");
}
