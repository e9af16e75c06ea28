/** @file Setting up a hidden maze. */

import { mouse, workbench } from "../api.js";
import { buttonRow, muted } from "../ui/blocks.js";
import { button, field, form, numberInput, once, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { loadSettings, saveSettings } from "../ui/settings.js";
import { go } from "../ui/view.js";
import { mouseThumbnail } from "./thumbnails.js";

/** The allowed side lengths for each kind of maze. */
const SIDES = { blocks: { min: 4, max: 22, step: 2 }, walls: { min: 5, max: 64, step: 1 } };

/** @param {string} path Shown as "file (folder)", since a list cuts off long options. */
const fileFirst = (path) => path.replace(/^(.*)[/\\](.+)$/, "$2 ($1)");

/** @param {import("../types.js").Lobby} lobby */
export function mouseCard({ styles, files }) {
  const mazes = files.filter(({ kind }) => kind === "maze");
  const names = [
    ...styles.map(({ name }) => capital(name)),
    ...mazes.map(({ name }) => fileFirst(name)),
  ];
  const saved = loadSettings("mouse", { maze: names[0], side: 12 });
  const choice = select([...names.entries()], names.indexOf(saved.maze), {
    onchange: () => explain(),
  });
  const side = numberInput(saved.side, 4, 22);
  const about = muted();

  function explain() {
    const style = styles.at(choice.selectedIndex);
    set(side, style ? { ...SIDES[style.kind], disabled: false } : { disabled: true });
    about.textContent = style ? `${capital(style.description)}.` : "Your own maze.";
  }
  explain();

  function chosen() {
    saveSettings("mouse", { maze: names[choice.selectedIndex], side: side.valueAsNumber });
    const style = styles.at(choice.selectedIndex);
    return style
      ? { generate: { style: style.name, side: side.valueAsNumber } }
      : { file: mazes[choice.selectedIndex - styles.length].id };
  }
  const start = async () => go(`mouse/${await mouse.start(chosen())}`);
  const toWorkbench = once(async () => go(`workbench/${await workbench.open(chosen())}`));

  return form(
    "card game",
    start,
    mouseThumbnail(),
    h("h2", {}, "Hidden maze"),
    muted("Find the cheese in the fewest moves, seeing only one step ahead."),
    h("div", { class: "fields" }, field("Maze", choice), field("Side", side)),
    about,
    buttonRow(
      h("button", { class: "button primary large" }, "Enter the maze"),
      button("edit", "Run a bot, or edit", () => side.reportValidity() && toWorkbench(), {
        class: "button large",
      }),
    ),
  );
}
