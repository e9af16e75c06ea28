/** @file The workbench: one maze, to edit or to run a bot in. Each visit starts the bot afresh. */

import { lobby, mouse, workbench } from "../api.js";
import { rivalOf, runViewer } from "../mouse/viewer.js";
import { button, field, keyLegend, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { bindKeys } from "../ui/keys.js";
import { notice } from "../ui/notice.js";
import { PLAYBACK_KEYS } from "../ui/playback.js";
import { every } from "../ui/tasks.js";
import { reload } from "../ui/view.js";
import { EDITOR_KEYS, mazeEditor } from "./editor.js";
import { LiveRun } from "./live-run.js";

/** @import { Lobby, WorkbenchView } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Visit } from "../ui/view.js" */
/** @typedef {{ controls: Child[], body: Element, keys: [string[], string][], run?: () => Promise<void> }} Mode */

/** How soon the page hears of what a paused or silent bot draws and writes. */
const POLL_MS = 300;

const runAgain = () => reload({ edit: null, frame: null });
const edit = () => reload({ edit: "true" });

/** @type {import("../ui/view.js").View} */
export async function workbenchView(visit) {
  const [bench, offer] = await Promise.all([workbench.view(visit.id), lobby()]);
  const mode = visit.query.has("edit")
    ? editMode(bench, visit)
    : await runMode(bench, offer, visit);
  const { width, height } = bench.maze;
  const heading = h(
    "div",
    {},
    h("h1", {}, "Workbench"),
    h("p", { class: "muted" }, `${bench.name} · ${width}×${height}`),
  );
  const content = h(
    "div",
    { class: "replay workbench" },
    h("header", {}, heading, ...mode.controls),
    mode.body,
    keyLegend(mode.keys),
  );
  return { title: `Workbench: ${bench.name}`, section: "play", content, run: mode.run };
}

/** @type {(bench: WorkbenchView, visit: Visit) => Mode} */
function editMode(bench, visit) {
  const editor = mazeEditor(bench, visit);
  const run = () => editor.afterEdits(runAgain);
  bindKeys({ r: run }, visit.signal);
  const controls = [button("play", "Run", run, { class: "button primary" })];
  return { controls, body: editor.element, keys: [...EDITOR_KEYS, [["R"], "run"]] };
}

/** @type {(bench: WorkbenchView, offer: Lobby, visit: Visit) => Promise<Mode>} */
async function runMode({ maze }, { explorers, contests }, visit) {
  const { id, query, signal } = visit;
  const bot = Math.max(0, explorers.indexOf(query.get("bot") ?? ""));
  const contest = maze.kind === "walls" ? contests.indexOf(query.get("contest") ?? "") : -1;
  const source = await workbench.start(id, { bot, contest: contest < 0 ? null : contest });
  const live = new LiveRun(source, await mouse.replay(source), signal);
  const rival = await rivalOf(source, query);
  const absent = [
    ["bot", explorers[bot]],
    ["contest", contests[contest] ?? "none"],
  ]
    .filter(([name, used]) => query.get(name) && query.get(name) !== used)
    .map(
      ([name, used]) =>
        `The ${name} ${query.get(name)} is not offered here, so this run uses ${used}. Start maze web with --${name} to offer it.`,
    );
  const warnings = absent.map((text) => h("p", { class: "warning" }, text));
  const body = h("div", { class: "viewer" });
  const reset = button("undo", "Reset", () => workbench.reset(source), {
    disabled: true,
    title: "The Reset button of mms",
  });
  bindKeys({ r: runAgain, e: edit, z: () => reset.click() }, signal);

  async function run() {
    // The time of a path depends on how it goes on, so a contest is run to its end first.
    while (contest >= 0 && !live.isOver) {
      fill(body, notice("Running the contest", `${count(live.replay.totalMoves, "move")} so far`));
      await live.advance(Infinity);
    }
    const viewer = runViewer([live.replay, ...rival.replays], visit, (steps) =>
      live.advance(steps),
    );
    live.onChange = () => {
      reset.disabled = live.isOver || maze.kind === "blocks";
      viewer.update();
    };
    fill(body, ...warnings, viewer.element);
    live.onChange();
    viewer.playback.play();
    await every(POLL_MS, signal, () => live.refresh().then(() => !live.isOver));
  }

  const controls = [
    button("rotateRight", "Run again", runAgain, { class: "button primary" }),
    reset,
    button("edit", "Edit maze", edit),
    h(
      "div",
      { class: "settings" },
      setting(
        "Bot",
        "bot",
        explorers.map((name) => [name, name]),
        explorers[bot],
      ),
      maze.kind === "walls" &&
        setting(
          "Contest",
          "contest",
          [["", "None"], ...contests.map((name) => /** @type {[string, string]} */ ([name, name]))],
          contests[contest] ?? "",
        ),
      rival.picker,
    ),
  ];
  return {
    controls,
    body,
    run,
    keys: [[["R"], "run again"], [["E"], "edit"], [["Z"], "reset"], ...PLAYBACK_KEYS],
  };
}

/**
 * A field for the value `name` of the address.
 * @type {(label: string, name: string, options: [string, string][], chosen: string) => Element}
 */
function setting(label, name, options, chosen) {
  const picker = select(options, chosen, { onchange: () => reload({ [name]: picker.value }) });
  return field(label, picker);
}
