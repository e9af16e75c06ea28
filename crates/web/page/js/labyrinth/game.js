/** @file A game as the page knows it, kept up to date from the server. */

import { labyrinth } from "../api.js";
import { untilVisible } from "../ui/tasks.js";
import { styles } from "./art/pieces.js";

/** @import { Log, StepAnalysis } from "../types.js" */

/** The id of the first game of a league's final. */
const FINAL_IDS = 1_000_000_000;

export class Game {
  /** @type {StepAnalysis[]} By step, once the game has been analysed. */
  analyses = [];
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {string} source
   * @param {Log} log
   */
  constructor(source, log) {
    this.source = source;
    this.log = log;
    this.styles = styles(log.players.map(({ color }) => color));
  }

  get lastFrame() {
    return this.log.steps.length;
  }

  /**
   * The number of turns played by `frame`. An ejection outside a turn has a frame and no number.
   * @param {number} frame
   */
  turnAt(frame) {
    return this.log.steps[frame - 1]?.turn ?? 0;
  }

  /** @param {number} seat */
  name(seat) {
    return seat === this.log.human ? "You" : this.log.players[seat].name;
  }

  /** The game's title in its record or its league, if it is in one. */
  get heading() {
    if ("league" in document.body.dataset) {
      const id = Number(this.source.split("-")[1]);
      return id < FINAL_IDS ? `Game ${id}` : `Game ${id - FINAL_IDS} of the final`;
    }
    return this.log.number === null ? null : `Game ${this.log.number}`;
  }

  get title() {
    const names = this.log.players.map((_, seat) => this.name(seat));
    return names.length > 0 && names.length <= 4 ? names.join(" vs ") : `${names.length} players`;
  }

  /** @param {number | null} seat */
  hasResigned(seat) {
    return this.log.steps.some((step) => step.seat === seat && step.ejected === "resigned");
  }

  /**
   * Keeps the log up to date for as long as the game is live.
   * @param {AbortSignal} signal
   * @param {() => void} [onChange]
   */
  async follow(signal, onChange) {
    while (this.log.live) {
      await untilVisible();
      signal.throwIfAborted();
      const { steps, version } = this.log;
      const rest = await labyrinth.poll(this.source, steps.length, version);
      this.log = { ...rest, steps: steps.concat(rest.steps) };
      if (rest.version === version && rest.live) continue;
      onChange?.();
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }

  /** Resolves when `follow` next finds a change. */
  changed() {
    return new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
  }
}
