/** @file Editing a maze. The server makes each edit, and refuses any that makes it invalid. */

import { workbench } from "../api.js";
import { MazeDrawing } from "../mouse/maze-drawing.js";
import { misreadMarks } from "../mouse/misreads.js";
import { bestOf } from "../mouse/outcome.js";
import { polyline } from "../mouse/shapes.js";
import { buttonRow, card, muted, warning } from "../ui/blocks.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h, set, svg } from "../ui/dom.js";
import { list } from "../ui/format.js";
import { bindKeys } from "../ui/keys.js";
import { queue } from "../ui/tasks.js";
import { Cursor } from "./cursor.js";

/** @import { Edit, MapView, WorkbenchView } from "../types.js" */
/** @import { Point } from "./cursor.js" */
/** @typedef {"obstacle" | "start" | "goal" | "misread"} Tool */

/** @type {[string[], string][]} */
const KEYS = [
  [["←", "↑", "↓", "→"], "move"],
  [["Enter"], "change"],
  [["U"], "undo"],
  [["S"], "save"],
];

/** @type {Record<string, [label: string, extension: string]>} */
const FORMATS = {
  text: ["Text", "txt"],
  num: ["mms .num", "num"],
  maz: ["Binary .maz", "maz"],
  c: ["C array", "c"],
};

/** What each option of `maze mouse run` restores. */
const RESTORED = { "--start": "start", "--goal": "goals", "--plant": "misreads" };

/** @type {(badge: HTMLElement, bench: WorkbenchView) => void} */
export function showSaved(badge, { isEdited, savedWithout }) {
  const lacking = Object.entries(RESTORED).filter(([option]) => savedWithout?.includes(option));
  const names = list(lacking.map(([, name]) => name));
  fill(set(badge, { hidden: !isEdited }), savedWithout ? `Saved without its ${names}` : "Unsaved");
}

/**
 * @param {WorkbenchView} bench
 * @param {import("../ui/view.js").Visit} visit
 * @param {HTMLElement} badge Is shown while edits are unsaved.
 */
export function mazeEditor(bench, { id, signal }, badge) {
  const hasWalls = bench.maze.kind === "walls";
  const drawing = new MazeDrawing(bench.maze, "The maze to edit");
  const route = drawing.floor.appendChild(svg("polyline", { class: "maze-route" }));
  const planted = misreadMarks();
  drawing.overlay.append(planted.element);
  const status = h("p", { role: "status" });
  const inOrder = queue();
  /** @type {Tool} */
  let tool = "obstacle";

  /** @param {() => Edit} edit Called once the earlier edits are done. */
  const send = (edit) =>
    inOrder(async () => {
      bench = await workbench.edit(id, edit());
      show();
    });

  /** Whether the stroke under way adds or removes. Its first point decides. */
  let present = true;
  const cursor = new Cursor(drawing, bench.maze, signal, (point, isFirst) => {
    const change = tool;
    if (change === "start" || change === "misread") {
      return isFirst && send(() => ({ change, ...point }));
    }
    return send(() => {
      if (isFirst) present = symbolAt(bench.maze, point) !== (change === "goal" ? "*" : "X");
      return { change, ...point, present, continues: !isFirst };
    });
  });

  /** @type {[Tool, string, string][]} */
  const tools = [
    ["obstacle", hasWalls ? "Walls" : "Blocks", "Click or drag to add or remove."],
    ["start", "Start", hasWalls ? "Click a cell." : "Click a corner, and again to turn."],
  ];
  if (hasWalls) tools.push(["goal", "Goals", "Click or drag to add or remove."]);
  tools.push([
    "misread",
    "Misread",
    "Click to make the first reading there wrong, or right again.",
  ]);
  const advice = muted();
  const radios = tools.map(([name, , text]) => {
    const onclick = () => {
      tool = name;
      cursor.aimAt(["obstacle", "misread"].includes(name) && hasWalls ? "walls" : "cells");
      advice.textContent = text;
    };
    return h("input", { type: "radio", name: "tool", onclick });
  });

  const undo = button("undo", "Undo", () => send(() => ({ change: "undo" })));
  const discard = button("back", "Discard", () => send(() => ({ change: "discard" })));
  const format = select(
    bench.formats.map(([name]) => [name, FORMATS[name][0]]),
    "text",
    { onchange: () => show() },
  );
  const [lossy, atRisk] = [warning(""), warning("")];
  /** The options that restore what a file of the chosen format lacks. */
  const options = () => bench.formats[format.selectedIndex][1].join(" ");
  const save = () =>
    inOrder(async () => {
      const stem = bench.name.replace(/^.*[/\\]|\.\w+$/g, "");
      const lacks = options();
      await workbench.save(id, format.value, `${stem}.${FORMATS[format.value][1]}`);
      bench = await workbench.edit(id, { change: "saved", lacks });
      show();
    });

  function show() {
    drawing.show(bench.maze);
    drawing.showGoals(bench.maze);
    drawing.move(bench.start, 0);
    set(route, { points: polyline(bench.maze, bench.route) });
    const isPhantom = (/** @type {Point} */ point) => symbolAt(bench.maze, point) !== "X";
    const misreads = bench.planted.map(([x, y]) => ({ x, y, phantom: isPhantom({ x, y }) }));
    planted.show(bench.maze, misreads);
    fill(
      set(status, { class: bench.shortest === null && "bad" }),
      `${bestOf({ shortest: bench.shortest })}.`,
    );
    undo.disabled = !bench.canUndo;
    discard.disabled = !bench.isEdited;
    showSaved(badge, bench);
    fill(
      set(lossy, { hidden: !options() }),
      "This file cannot hold everything. To restore the rest, give these options to “maze mouse run”: ",
      h(
        "code",
        {},
        ...options()
          .split(/(?<= )(?=--)/)
          .map((it) => h("span", {}, it)),
      ),
    );
    fill(
      set(atRisk, { hidden: !bench.writeError }),
      `Save before you stop maze, which cannot keep these edits: ${bench.writeError}.`,
    );
  }
  radios[0].checked = true;
  radios[0].dispatchEvent(new Event("click"));
  show();
  const choose = Object.fromEntries(radios.map((radio, index) => [index + 1, () => radio.click()]));
  bindKeys({ ...choose, u: () => send(() => ({ change: "undo" })), s: save }, signal);

  const element = h(
    "div",
    { class: "editor" },
    drawing.frame,
    card(
      "stack",
      h(
        "div",
        { class: "tools", role: "radiogroup", "aria-label": "Tool" },
        ...tools.map(([, label], index) => h("label", { class: "row" }, radios[index], label)),
      ),
      advice,
      buttonRow(
        undo,
        button("close", "Clear", () => send(() => ({ change: "clear" }))),
      ),
      status,
      field("Format", format),
      lossy,
      atRisk,
      buttonRow(button("save", "Save", save), discard),
    ),
  );
  return {
    element,
    afterEdits: inOrder,
    keys: KEYS.toSpliced(0, 0, [Object.keys(choose), "tool"]),
  };
}

/** @type {(maze: MapView, point: Point) => string} */
function symbolAt({ kind, height, rows }, { x, y }) {
  const [row, column] = [2 * height - y, x];
  return kind === "walls" ? rows[row][column] : (rows[(row + 1) / 2]?.[(column + 1) / 2] ?? "X");
}
