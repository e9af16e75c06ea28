/** @file What there is to watch: files, and games that are being refereed elsewhere. */

import { files, lobby } from "../api.js";
import { button } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { sleep } from "../ui/motion.js";
import { notice } from "../ui/notice.js";
import { go, redirect } from "../ui/view.js";
import { cardList, gameItem, item } from "./card-list.js";

/** @import { Description, ListedGame, Lobby } from "../types.js" */
/** @import { View } from "../ui/view.js" */

const POLL_MS = 700;

/** @type {View} */
export async function watchView({ signal }) {
  const lists = h("div", { class: "lists" });
  let shown = "";

  /** @param {Lobby} offer */
  function show(offer) {
    const latest = JSON.stringify([offer.broadcasts, offer.files]);
    if (latest === shown) return;
    shown = latest;
    const focused = lists.querySelector(":focus")?.getAttribute("href");
    const live = offer.broadcasts.map((game) => gameItem(game, "Live")).reverse();
    fill(
      lists,
      live.length > 0 && cardList("Live games", live),
      offer.files.length > 0 && cardList("Open files", offer.files.map(fileItem)),
    );
    [...lists.querySelectorAll("a")].find((link) => link.hash === focused)?.focus();
  }
  show(await lobby());

  async function run() {
    while (!signal.aborted) {
      await sleep(POLL_MS);
      show(await lobby());
    }
  }
  const content = h(
    "div",
    { class: "sheet" },
    h("h1", { class: "visually-hidden" }, "Watch"),
    dropZone(),
    lists,
  );
  return { title: "Watch", section: "watch", content, run };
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
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    set(zone, { "aria-busy": "true" });
    heading.textContent = `Reading ${file.name}…`;
    try {
      go(`files/${(await files.upload(file)).id}`);
    } finally {
      set(zone, { "aria-busy": null });
      heading.textContent = TITLE;
      picker.value = "";
    }
  }
  /** @type {(isOver: boolean) => (event: DragEvent) => void} */
  const drag = (isOver) => (event) => {
    event.preventDefault();
    set(zone, { "data-over": isOver });
    if (event.type === "drop") open(event.dataTransfer?.files[0]);
  };
  const TITLE = "Open a record, a saved state or a maze";
  const heading = h("h2", {}, TITLE);
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => open(picker.files?.[0]),
  });
  const zone = h(
    "section",
    { class: "drop-zone", ondragover: drag(true), ondragleave: drag(false), ondrop: drag(false) },
    icon("upload"),
    heading,
    h(
      "p",
      { class: "muted" },
      "Drop a file here. To make a record, add ",
      h("code", {}, "--out FILE"),
      " to a match or a run.",
    ),
    button("file", "Choose a file", () => picker.click(), { class: "button primary" }),
    picker,
  );
  return zone;
}

/**
 * Goes to the newest live game or, given `after`, to the one after that; and waits if need be.
 * @type {View}
 */
export async function liveView({ query, signal }) {
  /** @type {(game: ListedGame) => boolean} */
  const isLater = ({ source }) => Number(source.split("-")[1]) > Number(query.get("after"));
  async function run() {
    while (!signal.aborted) {
      const { broadcasts } = await lobby();
      const game = query.has("after") ? broadcasts.find(isLater) : broadcasts.at(-1);
      if (game && !signal.aborted) return redirect(`labyrinth/${game.source}`);
      await sleep(POLL_MS);
    }
  }
  const content = notice("Waiting for a game", "It will appear here as soon as it starts.");
  return { title: "Live", section: "watch", content, run };
}
