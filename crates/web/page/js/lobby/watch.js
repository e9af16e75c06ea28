/** @file What there is to watch: files, and games that are being refereed elsewhere. */

import { lobby } from "../api.js";
import { openFiles } from "../files/open.js";
import { polled } from "../polled.js";
import { muted, notice, sheet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { every } from "../ui/tasks.js";
import { redirect } from "../ui/view.js";
import { cardList, gameItem, item, POLL_MS } from "./card-list.js";

/** @import { Description, ListedGame, Lobby } from "../types.js" */
/** @import { View } from "../ui/view.js" */

/** @type {View} */
export async function watchView({ signal }) {
  /** @param {Lobby} offer */
  const draw = ({ broadcasts, files }) => [
    cardList("Live games", broadcasts.map((game) => gameItem(game, "Live")).reverse()),
    cardList("Open files", files.map(fileItem)),
  ];
  const lists = await polled(lobby, draw, POLL_MS, signal);
  const heading = h("h1", { class: "visually-hidden" }, "Watch");
  const content = sheet(heading, dropZone(), lists.element);
  return { title: "Watch", section: "watch", content, run: lists.run };
}

/** @param {Description} file */
function fileItem({ id, name, kind, entries }) {
  const details = {
    games: `Labyrinth · ${count(entries, "game")}`,
    runs: `Hidden maze · ${count(entries, "run")}`,
    state: "Labyrinth · saved state",
    maze: "Hidden maze · a maze to play",
  };
  return item(`files/${id}`, "file", name, details[kind]);
}

function dropZone() {
  const onchange = () => {
    openFiles([...(picker.files ?? [])]);
    picker.value = "";
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
  return h(
    "section",
    { class: "stack drop-zone" },
    icon("upload"),
    h("h2", {}, "Open a record, a saved state or a maze"),
    muted(
      "Drop files anywhere on the page. To make a record, add ",
      h("code", {}, "--out FILE"),
      " to a match or a run.",
    ),
    button("file", "Choose a file", () => picker.click(), { class: "button primary" }),
    picker,
  );
}

/**
 * Opens the newest live game or, given `after`, the next one. Waits if there is none yet.
 * @type {View}
 */
export async function liveView({ query, signal }) {
  /** @type {(game: ListedGame) => boolean} */
  const isLater = ({ source }) => Number(source.split("-")[1]) > Number(query.get("after"));
  async function isWaiting() {
    const { broadcasts } = await lobby();
    const game = query.has("after") ? broadcasts.find(isLater) : broadcasts.at(-1);
    if (game) redirect(`labyrinth/${game.source}`);
    return !game;
  }
  const run = async () => {
    if (await isWaiting()) await every(POLL_MS, signal, isWaiting);
  };
  const content = notice("Waiting for a game", "It will appear here as soon as it starts.");
  return { title: "Live", section: "watch", content, run };
}
