/** @file A game as the page knows it, kept up to date from the server. */

import { labyrinth } from "../api.js";
import { styles } from "./art/pieces.js";

/** @import { Log } from "../types.js" */

export class Game {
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

  /** @param {number} seat */
  name(seat) {
    return seat === this.log.human ? "You" : this.log.players[seat].name;
  }

  get title() {
    const names = this.log.players.map((_, seat) => this.name(seat));
    return names.length > 0 && names.length <= 4 ? names.join(" vs ") : `${names.length} players`;
  }

  /**
   * Waits a while for something to happen, and adds it to the log.
   * @param {AbortSignal} signal
   */
  async update(signal) {
    const poll = await labyrinth.poll(this.source, this.lastFrame, signal);
    this.log = { ...poll, steps: this.log.steps.concat(poll.steps) };
  }
}
