/** @file The front page: start either game, or go back to one. */

import { lobby } from "../api.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { cardLists, gameItem, item } from "./card-list.js";
import { labyrinthCard } from "./labyrinth-card.js";
import { mouseCard } from "./mouse-card.js";

/** @type {import("../ui/view.js").View} */
export async function playView({ signal }) {
  const offer = await lobby();
  const lists = cardLists(offer, signal, ({ games, runs, workbenches }) => [
    ["Your mazes", workbenches.map(workbenchItem).reverse()],
    [
      "Your games",
      [...runs.map(runItem), ...games.map((game) => gameItem(game, "In play"))].reverse(),
    ],
  ]);
  const content = h(
    "div",
    { class: "sheet" },
    h("h1", { class: "visually-hidden" }, "Play"),
    h("div", { class: "games" }, labyrinthCard(offer), mouseCard(offer)),
    lists.element,
  );
  return { title: "Play", section: "play", content, run: lists.run };
}

/** @param {import("../types.js").ListedWorkbench} workbench */
function workbenchItem({ id, name, width, height, edits }) {
  const facts = `Workbench ${id} · ${width}×${height} · ${edits ? count(edits, "edit") : "unedited"}`;
  return item(`workbench/${id}?edit=true`, "edit", name, facts);
}

/** @param {import("../types.js").ListedRun} run */
function runItem({ source, name, width, height, moves, live, solved }) {
  const result = live ? "" : solved ? "won in " : "gave up after ";
  const facts = `Hidden maze · ${width}×${height} · ${result}${count(moves, "move")}`;
  return item(`mouse/${source}`, "flag", name, facts, live && "In play");
}
