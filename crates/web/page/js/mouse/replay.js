/** @file Watching a run: beside what its mouse knew, or beside another from the same start. */

import { mouse } from "../api.js";
import { backLink } from "../files/back-link.js";
import { field, keyLegend, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { TRANSPORT_KEYS, Transport } from "../ui/transport.js";
import { redirect, remember } from "../ui/view.js";
import { count } from "../ui/words.js";
import { zoomable } from "../ui/zoom.js";
import { heatLegend } from "./layers.js";
import { LEGIBLE_SIDE } from "./maze-drawing.js";
import { outcomeOf, shortestOf } from "./outcome.js";
import { Screen } from "./screen.js";

/** @import { Film, Rivals } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

const FRAME_MS = 140;

/** @type {import("../ui/view.js").View} */
export async function replayView({ id, query, signal }) {
  const rivalName = query.get("rival") ?? "";
  const [film, rival, rivals, back] = await Promise.all([
    mouse.film(id),
    rivalName ? rivalFilm(id, rivalName) : null,
    mouse.rivals(id),
    backLink(id),
  ]);
  const films = rival ? [film, rival] : [film];
  const panes = rival
    ? films.map((own) => pane(own, "both", own.bot, outcomeOf(own)))
    : [
        pane(film, "truth", "The maze", shortestOf(film)),
        pane(film, "knowledge", "What it knew", outcomeOf(film)),
      ];

  // A race is timed in moves, since one motion of an mms bot can cross many cells.
  const last = rival
    ? Math.ceil(Math.max(...films.map(({ outcome }) => outcome.total_moves)))
    : film.frames.length - 1;
  /** @type {(time: number, duration: number) => Promise<void>} */
  const show = async (time, duration) => {
    await Promise.all(
      panes.map((each) => each.show(rival ? frameAfter(each.film, time) : time, duration)),
    );
  };
  const transport = new Transport({ last, frameMs: FRAME_MS, show }, signal);

  const content = h("div", { class: "replay" });
  const toggle = layerToggles(content, query);
  const facts = [film.mazeName, film.start && `from ${film.start}`, rival && shortestOf(film)];
  content.append(
    h(
      "header",
      {},
      h(
        "div",
        {},
        back,
        h("h1", {}, films.map(({ bot }) => bot).join(" vs ")),
        h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      rivalPicker(id, rivals, rivalName),
    ),
    ...films.flatMap(({ bot, message }) =>
      message ? [h("pre", { class: "warning" }, `${bot}: ${message}`)] : [],
    ),
    h("div", { class: "panes" }, ...panes.map(({ element }) => element)),
    h("section", { class: "card replay-controls" }, transport.element),
    h(
      "div",
      { class: "toggles" },
      toggle("trail", "Trail"),
      toggle("route", "Shortest"),
      toggle("heat", "Visits", heatLegend()),
      films.some(({ drawings }) => drawings.length > 0) && toggle("sketch", "Drawings"),
    ),
    keyLegend(TRANSPORT_KEYS),
  );

  async function run() {
    await transport.seek(Number(query.get("frame")) || 0);
    if (!query.has("frame")) await transport.play();
  }
  return { title: `${film.bot} in ${film.mazeName}`, section: "watch", content, run };
}

/**
 * @param {string} source
 * @param {string} rival The source of a recorded run, or the name of a house explorer.
 */
function rivalFilm(source, rival) {
  return /^file-\d+-\d+$/.test(rival) ? mouse.film(rival) : mouse.houseFilm(source, rival);
}

/**
 * The last frame in which a mouse has made no more than `moves`.
 * @type {(film: Film, moves: number) => number}
 */
function frameAfter({ frames }, moves) {
  return frames.findLastIndex((frame) => frame.moves <= moves);
}

/**
 * @param {Film} film
 * @param {ConstructorParameters<typeof Screen>[1]} shows
 * @param {string} title
 * @param {string} note
 */
function pane(film, shows, title, note) {
  const screen = new Screen(film, shows, title);
  const moves = h("span", { class: "pane-moves" });
  const element = h(
    "figure",
    { class: "pane" },
    h(
      "figcaption",
      {},
      h("div", {}, h("h2", {}, title), h("small", { class: "muted" }, note)),
      shows !== "truth" && moves,
    ),
    zoomable(screen.drawing.element, screen.drawing.side, LEGIBLE_SIDE),
  );
  /** @type {(frame: number, duration: number) => Promise<void>} */
  const show = (frame, duration) => {
    moves.textContent = count(film.frames[frame].moves, "move");
    return screen.show(frame, duration);
  };
  return { film, element, show };
}

/**
 * @param {string} source
 * @param {Rivals} rivals
 * @param {string} chosen
 */
function rivalPicker(source, { recorded, house }, chosen) {
  /** @type {[string, string][]} */
  const options = [["", "What it knew"]];
  for (const [bot, run] of recorded) options.push([run, bot]);
  for (const name of house) {
    if (name === chosen || recorded.every(([bot]) => bot !== name))
      options.push([name, `${name} (house)`]);
  }
  const onchange = () => redirect(`run/${source}?${new URLSearchParams({ rival: picker.value })}`);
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
