/** @file The controls of a replay: step, scrub, and play at any speed. */

import { button, iconButton } from "./controls.js";
import { h, set } from "./dom.js";
import { formatNumber } from "./format.js";
import { icon } from "./icons.js";
import { bindKeys } from "./keys.js";
import { coalesce, sleep } from "./tasks.js";
import { remember } from "./view.js";

/** The speed is two to the power of the speed slider. */
const SLOWEST = -2;
const FASTEST = 8;

/** At shorter frame times, playback skips frames to keep up with the clock. */
const SHORTEST_FRAME_MS = 16;
/** The longest delay that playback catches up on. */
const LONGEST_DELAY_MS = 300;
/** How often play looks for the next frame of a live source. */
const WAIT_MS = 50;

/** @type {[string[], string][]} */
export const PLAYBACK_KEYS = [
  [["←", "→"], "step"],
  [["Space"], "play"],
  [["Home", "End"], "jump"],
  [["−", "+"], "speed"],
];

/**
 * @typedef {object} Timeline
 * @property {number} last The last frame.
 * @property {number} frameMs How long a frame lasts at normal speed.
 * @property {(frame: number, duration: number) => Promise<void> | void} show Draws a frame, taking
 *   up to `duration` to get there from the one before; 0 means at once.
 * @property {() => boolean} [isLive] Whether more frames may come.
 * @property {(frame: number) => Promise<void>} [produce] Asks a live source that waits to be asked
 *   for frames up to this one. It calls `extend` with those that come.
 * @property {number} [step] How many frames a step is, if not one.
 * @property {(frame: number) => string} [format] For the counter.
 * @property {Span[]} [spans] Stretches to mark along the scrubber.
 */

/** @typedef {{ from: number, to: number, label: string, title: string }} Span */

export class Playback {
  #timeline;
  #signal;
  #wanted = 0;
  #shown = Number.NaN;
  #isStale = false;
  /** Counts the calls of `#goTo`, of which only the latest decides the frame. */
  #requests = 0;
  /** @type {object | null} Identifies the call of `play` that is in progress. */
  #playing = null;

  #scrubber = h("input", { type: "range", min: 0, "aria-label": "Position" });
  #speed = h("input", { type: "range", min: SLOWEST, max: FASTEST, step: 0.5, value: 0 });
  #events = h("div", { class: "events" });
  #speedLabel = h("span");
  #counter = h("span", { class: "muted counter" });
  #toggle = iconButton("play", "Play", () => this.#togglePlay());

  /**
   * @param {Timeline} timeline
   * @param {import("./view.js").Visit} visit
   */
  constructor(timeline, { query, signal }) {
    this.#timeline = timeline;
    this.#signal = signal;
    this.#speed.valueAsNumber = Number(query.get("speed")) || 0;
    const step = (/** @type {number} */ by) => () =>
      this.seek(this.#wanted + by * (timeline.step ?? 1));
    const first = step(-Infinity);
    const last = async () => {
      await this.seek(Infinity);
      if (timeline.isLive?.()) await this.play(timeline.produce !== undefined);
    };
    set(this.#scrubber, { oninput: () => this.seek(this.#scrubber.valueAsNumber) });
    set(this.#speed, { "aria-label": "Speed", oninput: () => this.#speedUp(0) });
    this.element = h(
      "div",
      { class: "playback" },
      h(
        "div",
        { class: "scrubber" },
        timeline.spans && this.#spans(timeline.spans),
        this.#events,
        this.#scrubber,
      ),
      h(
        "div",
        { class: "playback-buttons" },
        iconButton("first", "First", first),
        iconButton("back", "Back", step(-1)),
        this.#toggle,
        button("next", "Next", step(1), { class: "button quiet next" }),
        iconButton("last", "Last", last),
      ),
      this.#counter,
      h("div", { class: "row muted speed" }, this.#speed, this.#speedLabel),
    );
    bindKeys(
      {
        ArrowLeft: step(-1),
        ArrowRight: step(1),
        n: step(1),
        Home: first,
        End: last,
        " ": () => this.#togglePlay(),
        "+": () => this.#speedUp(1),
        "=": () => this.#speedUp(1),
        "-": () => this.#speedUp(-1),
      },
      signal,
    );
    this.#label();
  }

  get frame() {
    return this.#wanted;
  }

  /**
   * @param {number} last The new last frame of a game that is still being played.
   * @param {Span[]} [events] All the moments so far to mark along the scrubber.
   */
  extend(last, events = []) {
    const marked = this.#events.querySelectorAll("button").length;
    const hasChanged = last !== this.#timeline.last || events.length !== marked;
    this.#timeline.last = last;
    if (hasChanged && events.length > 0) this.#events.replaceChildren(this.#spans(events));
    // Redraw the current frame too, since it may now show more, such as the result.
    this.#isStale = true;
    this.#label();
    return this.#draw();
  }

  /**
   * Pauses, and goes to `frame`.
   * @param {number} frame
   */
  seek(frame) {
    this.#playing = null;
    return this.#goTo(frame);
  }

  /** @param {boolean} [isFlatOut] Whether to keep to the last frame, whatever the speed. */
  async play(isFlatOut = false) {
    const token = {};
    this.#playing = token;
    const goesOn = () => this.#playing === token && !this.#signal.aborted;
    let stride = 1;
    while (goesOn() && (this.#wanted < this.#timeline.last || this.#timeline.isLive?.())) {
      const began = performance.now();
      const isFast = this.#frameMs < SHORTEST_FRAME_MS;
      const isWaiting = this.#wanted === this.#timeline.last;
      const rest = sleep(isWaiting ? WAIT_MS : Math.max(this.#frameMs, SHORTEST_FRAME_MS));
      await Promise.all([this.#goTo(isFlatOut ? Infinity : this.#wanted + stride), rest]);
      const elapsed = Math.min(performance.now() - began, LONGEST_DELAY_MS);
      stride = isFast ? (stride % 1) + elapsed / this.#frameMs : 1;
    }
    if (goesOn()) await this.seek(this.#wanted);
  }

  async #togglePlay() {
    if (this.#playing) return this.seek(this.#wanted);
    if (this.#wanted === this.#timeline.last && !this.#timeline.isLive?.()) await this.seek(0);
    return this.play();
  }

  /** @param {number} frame */
  async #goTo(frame) {
    const { last, produce } = this.#timeline;
    const asked = Math.max(0, Math.trunc(frame));
    this.#wanted = Math.min(asked, last);
    this.#label();
    const request = ++this.#requests;
    await produce?.(asked);
    if (request === this.#requests) this.#wanted = Math.min(asked, this.#timeline.last);
    this.#label();
    return this.#draw();
  }

  /** @param {Span[]} spans */
  #spans(spans) {
    const share = (/** @type {number} */ frames) => `${(100 * frames) / this.#timeline.last}%`;
    const buttons = spans.map(({ from, to, label, title }) => {
      const onclick = () => this.seek(from);
      return h(
        "button",
        {
          type: "button",
          title,
          "aria-label": title,
          onclick,
          "--from": share(from),
          "--length": share(to - from),
        },
        label,
      );
    });
    return h("div", { class: "spans" }, ...buttons);
  }

  #draw = coalesce(async () => {
    const frame = this.#wanted;
    if (frame !== this.#shown || this.#isStale) {
      this.#isStale = false;
      const pace = this.#playing ? this.#frameMs : this.#timeline.frameMs / 2;
      await this.#timeline.show(frame, frame === this.#shown + 1 ? pace : 0);
      this.#shown = frame;
    }
    this.#rememberSoon();
  });

  /** Saves the position in the address. It is throttled, since browsers limit such changes. */
  #rememberSoon = coalesce(async () => {
    // Omit the frame while following a live game, so that a reload follows it too.
    const frame = this.#playing && this.#timeline.isLive?.() ? null : this.#wanted;
    if (!this.#signal.aborted) remember({ frame, speed: this.#speed.value });
    await sleep(400);
  });

  get #factor() {
    return 2 ** this.#speed.valueAsNumber;
  }

  get #frameMs() {
    return this.#timeline.frameMs / this.#factor;
  }

  /** @param {number} notches */
  #speedUp(notches) {
    this.#speed.valueAsNumber += notches;
    this.#rememberSoon();
    this.#label();
  }

  #label() {
    const { last, format = formatNumber } = this.#timeline;
    set(this.#scrubber, { max: last });
    this.#scrubber.valueAsNumber = this.#wanted;
    this.#counter.textContent = `${format(this.#wanted)} / ${format(last)}`;
    this.#speedLabel.textContent = `${Number(this.#factor.toPrecision(this.#factor < 100 ? 2 : 3))}×`;
    const action = this.#playing ? "Pause" : "Play";
    if (this.#toggle.title === action) return;
    set(this.#toggle, { title: action, "aria-label": action });
    this.#toggle.replaceChildren(icon(this.#playing ? "pause" : "play"));
  }
}
