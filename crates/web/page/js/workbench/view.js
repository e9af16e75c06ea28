/** @file The workbench: one maze, to edit or to run a bot in. Each visit starts the bot afresh. */

import { lobby, mouse, workbench } from "../api.js";
import { rivalOf, runViewer } from "../mouse/viewer.js";
import { muted, notice, warning } from "../ui/blocks.js";
import { button, field, keyLegend, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { capital, count } from "../ui/format.js";
import { bindKeys } from "../ui/keys.js";
import { PLAYBACK_KEYS } from "../ui/playback.js";
import { every } from "../ui/tasks.js";
import { reload } from "../ui/view.js";
import { mazeEditor, showSaved } from "./editor.js";
import { LiveRun } from "./live-run.js";

/** @import { Lobby, WorkbenchView } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Visit } from "../ui/view.js" */
/** @typedef {{ controls: Child[], body: Element, keys: [string[], string][], run?: () => Promise<void> }} Mode */

/** The polling interval for the drawings and output of a paused or silent bot. */
const POLL_MS = 300;

/** The chances of a wrong reading that are offered. */
const MISREADS = [0, 0.001, 0.01, 0.05];

const runAgain = () => reload({ edit: null, frame: null });
const edit = () => reload({ edit: "true" });

/** @type {import("../ui/view.js").View} */
export async function workbenchView(visit) {
  const [bench, offer] = await Promise.all([workbench.view(visit.id), lobby()]);
  const badge = h("span", { class: "badge" });
  showSaved(badge, bench);
  const mode = visit.query.has("edit")
    ? editMode(bench, visit, badge)
    : await runMode(bench, offer, visit);
  const { width, height } = bench.maze;
  const heading = h(
    "div",
    { class: "wrap" },
    h("h1", {}, "Workbench"),
    muted(`${bench.name} · ${width}×${height}`),
    badge,
  );
  const content = h(
    "div",
    { class: "stack replay workbench" },
    h("header", { class: "wrap" }, heading, ...mode.controls),
    mode.body,
    keyLegend(mode.keys),
  );
  return { title: `Workbench: ${bench.name}`, section: "play", content, run: mode.run };
}

/** @type {(bench: WorkbenchView, visit: Visit, badge: HTMLElement) => Mode} */
function editMode(bench, visit, badge) {
  const editor = mazeEditor(bench, visit, badge);
  const run = () => editor.afterEdits(runAgain);
  bindKeys({ r: run }, visit.signal);
  const controls = [button("play", "Run", run, { class: "button primary" })];
  return { controls, body: editor.element, keys: [...editor.keys, [["R"], "run"]] };
}

/** @type {(bench: WorkbenchView, offer: Lobby, visit: Visit) => Promise<Mode>} */
async function runMode({ maze, misread: recorded }, { explorers, contests }, visit) {
  const { id, query, signal } = visit;
  const bot = Math.max(0, explorers.indexOf(query.get("bot") ?? ""));
  const contest = maze.kind === "walls" ? contests.indexOf(query.get("contest") ?? "") : -1;
  const chances = [...new Set([...MISREADS, recorded])].sort((a, b) => a - b).map(String);
  const misread = chances.find((chance) => chance === query.get("misread")) ?? String(recorded);
  const settings = { bot, contest: contest < 0 ? null : contest, misread: Number(misread) };
  const source = await workbench.start(id, settings);
  const stop = () => workbench.stop(source);
  signal.addEventListener("abort", stop);
  addEventListener("pagehide", stop, { signal });
  const live = new LiveRun(source, await mouse.replay(source));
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
  const body = h("div", { class: "stack" });
  const reset = button("undo", "Reset", () => workbench.reset(source).then(live.refresh), {
    disabled: true,
    title: "The Reset button of mms",
  });
  const unanswered = warning(
    "Reset is pressed, and the bot has not answered. A bot asks wasReset, and then sends ackReset.",
  );
  bindKeys({ r: runAgain, e: edit, z: () => reset.click() }, signal);

  async function run() {
    // Later steps change the timing of earlier ones, so run a contest to its end first.
    while (contest >= 0 && !live.isOver) {
      fill(body, notice("Running the contest", `${count(live.replay.totalMoves, "move")} so far`));
      await live.advance(Infinity);
    }
    const viewer = runViewer([live.replay, ...rival.replays], visit, (steps) =>
      live.advance(steps),
    );
    live.onChange = () => {
      reset.disabled = live.isOver || maze.kind === "blocks";
      reset.ariaPressed = String(live.replay.isResetPressed);
      unanswered.hidden = !live.replay.isResetPressed;
      viewer.update();
    };
    fill(body, ...absent.map(warning), unanswered, viewer.element);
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
      { class: "wrap settings" },
      setting("bot", explorers, explorers[bot]),
      maze.kind === "walls" && setting("contest", ["", ...contests], contests[contest] ?? ""),
      setting("misread", chances, misread),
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
 * A drop-down list that sets the query parameter `name` and reloads the view.
 * @type {(name: string, values: string[], chosen: string) => Element}
 */
function setting(name, values, chosen) {
  /** @type {import("../ui/controls.js").Option[]} */
  const options = values.map((value) => [value, ["", "0"].includes(value) ? "None" : value]);
  const picker = select(options, chosen, { onchange: () => reload({ [name]: picker.value }) });
  return field(capital(name), picker);
}
