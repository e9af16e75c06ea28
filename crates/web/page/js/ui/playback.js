/** @file The controls of a replay: step, scrub, and play at any speed. */

import { button, iconButton } from "./controls.js";
import { h, set } from "./dom.js";
import { formatNumber } from "./format.js";
import { icon } from "./icons.js";
import { bindKeys } from "./keys.js";
import { coalesce, sleep } from "./motion.js";
import { remember } from "./view.js";

/** The speed is two to the power of the speed slider. */
const SLOWEST = -2;
const FASTEST = 8;

/** Faster than this, play skips frames instead of showing each for less time. */
const SHORTEST_FRAME_MS = 30;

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
 */

export class Playback {
  #timeline;
  #signal;
  #wanted = 0;
  #shown = Number.NaN;
  #isStale = false;
  /** @type {object | null} Identifies the call of `play` that is in progress. */
  #playing = null;

  #scrubber = h("input", { type: "range", class: "scrubber", min: 0, "aria-label": "Position" });
  #speed = h("input", { type: "range", min: SLOWEST, max: FASTEST, step: 0.5, value: 0 });
  #speedLabel = h("span");
  #counter = h("span", { class: "counter" });
  #toggle = iconButton("play", "Play", () => this.#togglePlay());

  /**
   * @param {Timeline} timeline
   * @param {import("./view.js").Visit} visit
   */
  constructor(timeline, { query, signal }) {
    this.#timeline = timeline;
    this.#signal = signal;
    this.#speed.valueAsNumber = Number(query.get("speed")) || 0;
    const step = (/** @type {number} */ by) => () => this.seek(this.#wanted + by);
    const first = step(-Infinity);
    const last = async () => {
      await this.seek(Infinity);
      if (timeline.isLive?.()) await this.play();
    };
    set(this.#scrubber, { oninput: () => this.seek(this.#scrubber.valueAsNumber) });
    set(this.#speed, { "aria-label": "Speed", oninput: () => this.#speedUp(0) });
    this.element = h(
      "div",
      { class: "playback" },
      this.#scrubber,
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
      h("div", { class: "speed" }, this.#speed, this.#speedLabel),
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

  /** @param {number} last The new last frame of a game that is still being played. */
  extend(last) {
    this.#timeline.last = last;
    // The frame on show may look different too, such as with the result.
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

  async play() {
    const token = {};
    this.#playing = token;
    const goesOn = () => this.#playing === token && !this.#signal.aborted;
    while (goesOn() && (this.#wanted < this.#timeline.last || this.#timeline.isLive?.())) {
      const stride = Math.ceil(SHORTEST_FRAME_MS / this.#frameMs);
      const isWaiting = this.#wanted === this.#timeline.last;
      const rest = sleep(isWaiting ? 100 : stride * this.#frameMs);
      await Promise.all([this.#goTo(this.#wanted + stride), rest]);
    }
    if (goesOn()) await this.seek(this.#wanted);
  }

  async #togglePlay() {
    if (this.#playing) return this.seek(this.#wanted);
    if (this.#wanted === this.#timeline.last && !this.#timeline.isLive?.()) await this.seek(0);
    return this.play();
  }

  /** @param {number} frame */
  #goTo(frame) {
    this.#wanted = Math.max(0, Math.min(Math.trunc(frame), this.#timeline.last));
    this.#label();
    return this.#draw();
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

  /** Browsers limit how often the address may change. */
  #rememberSoon = coalesce(async () => {
    if (!this.#signal.aborted) remember({ frame: this.#wanted, speed: this.#speed.value });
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
    const { last } = this.#timeline;
    set(this.#scrubber, { max: last });
    this.#scrubber.valueAsNumber = this.#wanted;
    this.#counter.textContent = `${formatNumber(this.#wanted)} / ${formatNumber(last)}`;
    this.#speedLabel.textContent = `${Number(this.#factor.toPrecision(this.#factor < 100 ? 2 : 3))}×`;
    const action = this.#playing ? "Pause" : "Play";
    if (this.#toggle.title === action) return;
    set(this.#toggle, { title: action, "aria-label": action });
    this.#toggle.replaceChildren(icon(this.#playing ? "pause" : "play"));
  }
}
