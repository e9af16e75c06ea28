/** @file An open file. A record is listed, a saved state is shown, and a maze is played. */

import { files, mouse } from "../api.js";
import { h } from "../ui/dom.js";
import { count, sentence } from "../ui/format.js";
import { forward } from "../ui/view.js";
import { gamesOf } from "./games.js";
import { runsOf } from "./runs.js";

/** @type {import("../ui/view.js").View} */
export async function fileView({ id, query }) {
  const file = await files.describe(Number(id));
  if (file.kind === "state") return forward(`labyrinth/file-${id}-0`);
  if (file.kind === "maze") return forward(`mouse/${await mouse.start({ file: file.id })}`);

  const isGames = file.kind === "games";
  const contents = isGames ? count(file.entries, "game") : count(file.entries, "run");
  const content = h(
    "div",
    { class: "sheet" },
    h(
      "header",
      {},
      h("h1", {}, file.name),
      h("p", { class: "muted" }, `${isGames ? "Labyrinth" : "Hidden maze"} · ${contents}`),
    ),
    ...file.warnings.map((text) => h("p", { class: "warning", role: "note" }, sentence(text))),
    ...(await (isGames ? gamesOf : runsOf)(file.id, query)),
  );
  return { title: file.name, section: "watch", content };
}
