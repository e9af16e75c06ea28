/** @file A bot's run on the server, which advances only on request. */

import { workbench } from "../api.js";
import { motionsAt } from "../mouse/frames.js";
import { coalesce } from "../ui/tasks.js";

/** @import { RunReplay } from "../types.js" */

/** The most motions that one request lets a bot make. */
const MAX_STRIDE = 100_000;

export class LiveRun {
  #source;
  #motions = 0;
  /** Called when `replay` has grown. */
  onChange = () => {};

  /**
   * @param {string} source
   * @param {RunReplay} replay It is extended in place.
   */
  constructor(source, replay) {
    this.#source = source;
    this.replay = replay;
  }

  get isOver() {
    return this.replay.status === "over";
  }

  /**
   * Lets the bot run `steps` past its last frame. A frame is complete once the bot asks for its
   * next motion, so 0 completes the last frame, and a negative number needs no more motions.
   * @param {number} steps
   */
  async advance(steps) {
    const motions = motionsAt(this.replay, this.replay.frames.length - 1);
    this.#motions = Math.max(0, motions + Math.min(steps, MAX_STRIDE));
    if (steps >= 0) await this.refresh();
  }

  refresh = coalesce(async () => {
    if (this.isOver) return;
    const { frames, visits, drawings, stderr } = this.replay;
    const frame = frames.length - 1;
    const motions = motionsAt(this.replay, frame);
    const rest = await workbench.advance(this.#source, { motions: this.#motions, frame });
    Object.assign(this.replay, rest, {
      frames: replaceEnd(frames, (_, index) => index < frame, rest.frames),
      visits: replaceEnd(visits, ([at]) => at < frame, rest.visits),
      drawings: replaceEnd(drawings, ({ after }) => after < motions, rest.drawings),
      stderr: replaceEnd(stderr, (entry) => entry.frame < frame, rest.stderr),
    });
    this.onChange();
  });
}

/**
 * Replaces, in place, all of `items` after the last that `isKept`.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item, index: number) => boolean} isKept
 * @param {Item[]} end
 */
function replaceEnd(items, isKept, end) {
  items.length = items.findLastIndex(isKept) + 1;
  for (const item of end) items.push(item);
  return items;
}
