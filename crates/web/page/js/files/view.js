/** @file An open file. A record is listed, a saved state is shown, and a maze is offered. */

import { files, mouse, workbench } from "../api.js";
import { buttonRow, muted, notice, sheet, warning } from "../ui/blocks.js";
import { button, once } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, sentence } from "../ui/format.js";
import { forward, go } from "../ui/view.js";
import { gamesOf } from "./games.js";
import { runsOf } from "./runs.js";

/** @type {import("../ui/view.js").View} */
export async function fileView({ id, query }) {
  const file = await files.describe(Number(id));
  if (file.kind === "state") return forward(`labyrinth/file-${id}-0`);
  if (file.kind === "maze") return mazePage(file);

  const isGames = file.kind === "games";
  const contents = isGames ? count(file.entries, "game") : count(file.entries, "run");
  const content = sheet(
    h(
      "header",
      {},
      h("h1", {}, file.name),
      muted(`${isGames ? "Labyrinth" : "Hidden maze"} · ${contents}`),
    ),
    ...file.warnings.map(sentence).map(warning),
    ...(await (isGames ? gamesOf : runsOf)(file, query)),
  );
  return { title: file.name, section: "watch", content };
}

/**
 * The maze itself is not shown, in case the user wants to play it.
 * @param {import("../types.js").Description} file
 * @returns {import("../ui/view.js").Page}
 */
function mazePage({ id, name, warnings }) {
  const play = once(async () => go(`mouse/${await mouse.start({ file: id })}`));
  const toWorkbench = once(async () => go(`workbench/${await workbench.open({ file: id })}`));
  const choices = buttonRow(
    button("flag", "Enter the maze", play, { class: "button primary" }),
    button("edit", "Run a bot, or edit", toWorkbench),
  );
  const advice = "Find your own way through it unseen, or watch a bot do so.";
  const content = notice(name, advice, choices, ...warnings.map(sentence).map(warning));
  return { title: name, section: "play", content };
}
