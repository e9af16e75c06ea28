/** @file Watching a run: beside what its mouse knew, or beside another from the same start. */

import { mouse } from "../api.js";
import { backLink } from "../files/back-link.js";
import { field, keyLegend, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { failureText } from "../ui/failure.js";
import { count } from "../ui/format.js";
import { PLAYBACK_KEYS, Playback } from "../ui/playback.js";
import { reload, remember } from "../ui/view.js";
import { zoomable } from "../ui/zoom.js";
import { heatLegend } from "./layers.js";
import { LEGIBLE_SIDE } from "./maze-drawing.js";
import { outcomeOf, shortestOf } from "./outcome.js";
import { RunDrawing } from "./run-drawing.js";

/** @import { RunReplay, Rivals } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

const FRAME_MS = 140;

/** @type {import("../ui/view.js").View} */
export async function replayView(visit) {
  const { id, query } = visit;
  const rivalName = query.get("rival") ?? "";
  const [replay, rival, rivals, back] = await Promise.all([
    mouse.replay(id),
    rivalName ? rivalReplay(id, rivalName) : null,
    mouse.rivals(id),
    backLink(id),
  ]);
  if (rival && ![...rivals.house, ...rivals.recorded.map(([, run]) => run)].includes(rivalName))
    throw new Error("those runs are not from the same start of the same maze");
  const replays = rival ? [replay, rival] : [replay];
  const panes = rival
    ? replays.map((own) => pane(own, "both", own.bot, outcomeOf(own)))
    : [
        pane(replay, "maze", "The maze", shortestOf(replay)),
        pane(replay, "knowledge", "What it knew", outcomeOf(replay)),
      ];

  // A race is timed in moves, since one motion of an mms bot can cross many cells.
  const last = rival
    ? Math.ceil(Math.max(...replays.map(({ outcome }) => outcome.total_moves)))
    : replay.frames.length - 1;
  /** @type {(time: number, duration: number) => Promise<void>} */
  const show = async (time, duration) => {
    await Promise.all(
      panes.map((each) => each.show(rival ? frameAfter(each.replay, time) : time, duration)),
    );
  };
  const playback = new Playback({ last, frameMs: FRAME_MS, show }, visit);

  const content = h("div", { class: "replay" });
  const toggle = layerToggles(content, query);
  const facts = [
    replay.mazeName,
    replay.start && `from ${replay.start}`,
    rival && shortestOf(replay),
  ];
  content.append(
    h(
      "header",
      {},
      h(
        "div",
        {},
        back,
        h("h1", {}, replays.map(({ bot }) => bot).join(" vs ")),
        h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      rivalPicker(rivals, rivalName),
    ),
    ...replays.flatMap(({ bot, message }) =>
      message ? [h("div", { class: "warning" }, failureText(`${bot}: ${message}`))] : [],
    ),
    h(
      "div",
      { class: "panes", "data-race": rival !== null },
      ...panes.map(({ element }) => element),
    ),
    h("section", { class: "card replay-controls" }, playback.element),
    h(
      "div",
      { class: "toggles" },
      toggle("trail", "Trail"),
      toggle("route", "Shortest"),
      toggle("heat", "Visits", heatLegend()),
      replays.some(({ drawings }) => drawings.length > 0) && toggle("marks", "Drawings"),
    ),
    keyLegend(PLAYBACK_KEYS),
  );

  async function run() {
    await playback.seek(Number(query.get("frame")) || 0);
    if (!query.has("frame")) await playback.play();
  }
  return { title: `${replay.bot} in ${replay.mazeName}`, section: "watch", content, run };
}

/**
 * @param {string} source
 * @param {string} rival The source of a recorded run, or the name of a house explorer.
 */
function rivalReplay(source, rival) {
  return /^file-\d+-\d+$/.test(rival) ? mouse.replay(rival) : mouse.houseReplay(source, rival);
}

/**
 * The last frame in which a mouse has made no more than `moves`.
 * @type {(replay: RunReplay, moves: number) => number}
 */
function frameAfter({ frames }, moves) {
  return frames.findLastIndex((frame) => frame.moves <= moves);
}

/**
 * @param {RunReplay} replay
 * @param {ConstructorParameters<typeof RunDrawing>[1]} shows
 * @param {string} title
 * @param {string} note
 */
function pane(replay, shows, title, note) {
  const run = new RunDrawing(replay, shows, title);
  const moves = h("span", { class: "pane-moves" });
  const outdated = h(
    "p",
    { class: "warning", hidden: true },
    "This drawing is old: the bot drew more than a record keeps.",
  );
  const element = h(
    "figure",
    { class: "pane" },
    h(
      "figcaption",
      {},
      h("div", {}, h("h2", {}, title), h("small", { class: "muted" }, note)),
      shows !== "maze" && moves,
    ),
    zoomable(run.drawing.element, run.drawing.side, LEGIBLE_SIDE),
    shows !== "maze" && outdated,
  );
  /** @type {(frame: number, duration: number) => Promise<void>} */
  const show = (frame, duration) => {
    const { drawingsCut, frames } = replay;
    outdated.hidden =
      frames[frame].motions < (drawingsCut ?? Infinity) || frame === frames.length - 1;
    moves.textContent = count(replay.frames[frame].moves, "move");
    return run.show(frame, duration);
  };
  return { replay, element, show };
}

/**
 * @param {Rivals} rivals
 * @param {string} chosen
 */
function rivalPicker({ recorded, house }, chosen) {
  /** @type {[string, string][]} */
  const options = [["", "What it knew"]];
  for (const [bot, run] of recorded) options.push([run, bot]);
  for (const name of house) {
    if (name === chosen || recorded.every(([bot]) => bot !== name))
      options.push([name, `${name} (house)`]);
  }
  const onchange = () => reload({ rival: picker.value, frame: null });
  const picker = select(options, chosen, { onchange });
  return field("Side by side with", picker);
}

/**
 * Makes check boxes that hide a layer of every maze within `scope`.
 * @param {HTMLElement} scope
 * @param {URLSearchParams} query
 * @returns {(layer: string, ...label: Child[]) => Element}
 */
function layerToggles(scope, query) {
  return (layer, ...label) => {
    const box = h("input", { type: "checkbox", checked: query.get(layer) !== "false" });
    const apply = () => set(scope, { [`data-no-${layer}`]: !box.checked });
    apply();
    box.addEventListener("change", () => {
      apply();
      remember({ [layer]: box.checked });
    });
    return h("label", { class: `toggle toggle-${layer}` }, box, ...label);
  };
}
