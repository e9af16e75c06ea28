/** @file The mazes, the output and the controls of a run, or of a race between two. */

import { mouse } from "../api.js";
import { card } from "../ui/blocks.js";
import { field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { failureText } from "../ui/failure.js";
import { capital, formatNumber } from "../ui/format.js";
import { outputPanel } from "../ui/output.js";
import { Playback } from "../ui/playback.js";
import { reload, remember } from "../ui/view.js";
import { axisOf } from "./axis.js";
import { heatLegend } from "./layers.js";
import { pane } from "./pane.js";

/** @import { RunReplay } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Visit } from "../ui/view.js" */

/** The most wrong readings or touches marked on the timeline. The latest are kept. */
const MAX_EVENTS = 200;

/**
 * @param {RunReplay[]} replays One, or two to race. The first may still be running.
 * @param {Visit} visit
 * @param {(steps: number) => Promise<void>} [produce] Lets the live bot run `steps` further.
 */
export function runViewer(replays, visit, produce) {
  const [own] = replays;
  const axis = axisOf(replays);
  const isRace = replays.length > 1;
  const panes = isRace
    ? replays.map((replay) => pane(replay, "both", axis))
    : [pane(own, "maze", axis), pane(own, "knowledge", axis)];
  const outputs = replays.map((replay) =>
    outputPanel(`Output of ${replay.bot}`, ({ frame }) => [
      axis.controls.format?.(axis.tickOf(replay, frame)) ?? formatNumber(frame),
    ]),
  );
  const failures = h("div", { class: "failures" });
  const element = h("div", { class: "stack" });
  const toggle = layerToggles(element, visit.query);
  const drawings = toggle("marks", "Drawings");
  const misreads = toggle("misreads", "○ Phantom wall, × missed wall");

  /** @type {(tick: number, duration: number) => Promise<void>} */
  const show = async (tick, duration) => {
    for (const [index, replay] of replays.entries()) {
      outputs[index].show(replay.stderr, axis.momentAt(replay, tick).frame);
    }
    await Promise.all(panes.map((each) => each.show(tick, duration)));
  };
  const isLive = () => own.status !== "over";
  // A rival may not get ahead of a bot that is still running.
  const last = () => (isLive() ? axis.end(own) : Math.max(...replays.map(axis.end)));
  const playback = new Playback(
    {
      ...axis.controls,
      last: last(),
      show,
      isLive,
      produce: produce && ((tick) => produce(tick - axis.end(own))),
    },
    visit,
  );

  /** Shows what has been added to a run. */
  function update() {
    const failed = replays.filter(({ message }) => message);
    if (failed.length !== failures.children.length) {
      fill(
        failures,
        ...failed.map(({ bot, message }) =>
          h("div", { class: "warning" }, failureText(`${bot}: ${message}`)),
        ),
      );
    }
    drawings.hidden = replays.every((replay) => replay.drawings.length === 0);
    misreads.hidden = replays.every((replay) => replay.misreads.length === 0);
    /** @type {(frame: number, label: string, title: string) => import("../ui/playback.js").Span} */
    const event = (frame, label, title) => {
      const tick = axis.tickOf(own, frame);
      return { from: tick, to: tick, label, title };
    };
    const wrong = own.misreads.map((it) =>
      event(it.frame, it.phantom ? "○" : "×", capital(it.text)),
    );
    const touches = (own.contest?.touches ?? []).map(({ frame, isReset }, index) =>
      event(frame, "▲", `Touch ${index + 1}: ${isReset ? "a reset" : "a crash"}`),
    );
    const events = [wrong, touches].flatMap((all) => all.slice(-MAX_EVENTS));
    return playback.extend(last(), events);
  }

  fill(
    element,
    failures,
    h(
      "div",
      { class: "panes", "data-race": isRace },
      ...panes.map((each) => each.element),
      h("div", { class: "outputs" }, ...outputs.map((each) => each.element)),
    ),
    card("replay-controls", playback.element),
    h(
      "div",
      { class: "wrap toggles" },
      toggle("trail", "Trail"),
      toggle("route", axis.isClock ? "Fastest" : "Shortest"),
      axis.isClock && toggle("ghost", "Ghost"),
      axis.isClock &&
        replays.some(({ contest }) => contest?.missed.length) &&
        toggle("missed", "Hid a faster route"),
      replays.some(({ contest }) => contest?.touches.length) && toggle("touches", "▲ Touches"),
      toggle("heat", "Visits", heatLegend()),
      drawings,
      misreads,
    ),
  );
  return { element, playback, update };
}

/**
 * The rival that the address names, if any, and a field that chooses another.
 * @param {string} source
 * @param {URLSearchParams} query
 */
export async function rivalOf(source, query) {
  const chosen = query.get("rival") ?? "";
  const { recorded, house } = await mouse.rivals(source);
  /** @type {import("../ui/controls.js").Option[]} */
  const options = [["", "What it knew"]];
  for (const [bot, run] of recorded) options.push([run, bot]);
  for (const name of house) {
    if (name === chosen || recorded.every(([bot]) => bot !== name))
      options.push([name, `${name} (house)`]);
  }
  if (options.every(([value]) => value !== chosen)) {
    throw new Error("those runs are not from the same start of the same maze");
  }
  const picker = select(options, chosen, {
    onchange: () => reload({ rival: picker.value, frame: null }),
  });
  const load = () =>
    house.includes(chosen) ? mouse.houseReplay(source, chosen) : mouse.replay(chosen);
  return { replays: chosen ? [await load()] : [], picker: field("Side by side with", picker) };
}

/**
 * Makes check boxes that hide a layer of every maze within `scope`.
 * @param {HTMLElement} scope
 * @param {URLSearchParams} query
 * @returns {(layer: string, ...label: Child[]) => HTMLElement}
 */
function layerToggles(scope, query) {
  return (layer, ...label) => {
    const isShown = query.get(layer) !== "false";
    const onchange = () => remember({ [layer]: !scope.toggleAttribute(`data-no-${layer}`) });
    const box = h("input", { type: "checkbox", checked: isShown, onchange });
    scope.toggleAttribute(`data-no-${layer}`, !isShown);
    return h("label", { class: `row toggle-${layer}` }, box, ...label);
  };
}
