/** @file Setting up a game of Labyrinth. */

import { labyrinth } from "../api.js";
import { avatarIcon, dealtStyles } from "../labyrinth/art/pieces.js";
import { muted } from "../ui/blocks.js";
import { button, field, form, iconButton, numberInput, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { loadSettings, saveSettings } from "../ui/settings.js";
import { go } from "../ui/view.js";
import { labyrinthThumbnail } from "./thumbnails.js";

/** @param {import("../types.js").Lobby} lobby */
export function labyrinthCard({ bots, deal, columns: fewestColumns }) {
  const saved = loadSettings("labyrinth", {
    rows: deal[0],
    columns: deal[1],
    goals: deal[2],
    opponents: [bots[0]],
  });
  const [rows, columns] = [numberInput(saved.rows, 2, 64), numberInput(saved.columns, 2, 64)];
  const goals = numberInput(saved.goals, 0, 10_000);
  const newOpponent = (name = "") =>
    select([...bots.entries()], bots.indexOf(name), { "aria-label": "Opponent" });
  const opponents = saved.opponents.map((name) => newOpponent(name));
  const seats = h("div", { class: "opponents" });
  const add = button("plus", "Add", () => change(opponents.length, 0, newOpponent()), {
    class: "button quiet",
    "aria-label": "Add an opponent",
  });

  /** @type {(start: number, removed: number, ...added: HTMLSelectElement[]) => void} */
  function change(start, removed, ...added) {
    opponents.splice(start, removed, ...added);
    list();
    (added[0] ?? add).focus();
  }

  /** Each player needs a fixed tile for a home, so a board that is too small is widened. */
  function limitColumns() {
    const min = fewestColumns[opponents.length]?.[rows.valueAsNumber] ?? 2;
    set(columns, { min }).valueAsNumber = Math.max(min, columns.valueAsNumber);
  }
  set(rows, { onchange: limitColumns });

  function list() {
    const styles = dealtStyles(opponents.length + 1);
    const lines = opponents.map((opponent, index) => {
      const remove = iconButton("close", "Remove this opponent", () => change(index, 1));
      return h(
        "div",
        { class: "row opponent" },
        avatarIcon(styles[index + 1]),
        opponent,
        opponents.length > 1 && remove,
      );
    });
    fill(seats, ...lines, opponents.length + 1 < fewestColumns.length && add);
    limitColumns();
  }
  list();

  async function start() {
    const chosen = {
      rows: rows.valueAsNumber,
      columns: columns.valueAsNumber,
      goals: goals.valueAsNumber,
    };
    saveSettings("labyrinth", {
      ...chosen,
      opponents: opponents.map(({ value }) => bots[Number(value)]),
    });
    const seats = [null, ...opponents.map(({ value }) => Number(value))];
    go(`labyrinth/${await labyrinth.start({ start: { deal: chosen }, seats })}`);
  }

  return form(
    "card game",
    start,
    labyrinthThumbnail(),
    h("h2", {}, "Labyrinth"),
    muted("Slide the tiles to open a way to your treasure, then be first home."),
    h(
      "div",
      { class: "fields" },
      field("Rows", rows),
      field("Columns", columns),
      field("Extra goals", goals),
    ),
    h("div", { class: "stack field" }, h("span", {}, "Opponents"), seats),
    h("button", { class: "button primary large" }, "Play Labyrinth"),
  );
}
