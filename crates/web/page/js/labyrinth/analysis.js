/** @file The analysis of a finished game: its graph, its mistakes, and the better moves. */

import { labyrinth } from "../api.js";
import { ApiError } from "../request.js";
import { buttonRow, muted } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { points, sentence } from "../ui/format.js";
import { bindKeys } from "../ui/keys.js";
import { avatarIcon } from "./art/pieces.js";
import { TILE, tileArt } from "./art/tiles.js";
import { chanceGraph } from "./chance-graph.js";
import { DEGREES, isSame, placeName, slideName } from "./grid.js";

/** @import { Choice, Frame, Tile } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { GameLayout } from "./layout.js" */

/** Games with up to this many steps are analysed automatically. Longer ones take over a second. */
const AUTOMATIC_STEPS = 600;
const MOVE_MS = 1100;
/** The wording for each rotation, by quarter turns counter-clockwise. */
const ROTATIONS = ["not turned", "turned left", "turned twice", "turned right"];

/** @type {[string[], string][]} */
export const ANALYSIS_KEYS = [
  [["M"], "next mistake"],
  [["1", "2", "…"], "one player's next mistake"],
  [["B"], "better move"],
];

export class Analysis {
  #chances = h("ul", { class: "wrap chances", "aria-label": "Chances of winning" });
  #drawing = svg("g", { class: "better-move" });
  #next = button("flag", "Next mistake", () => this.#seekMistake(1));
  #better = button("bulb", "Better move", () => this.#toggleBetter());
  /** @type {ReturnType<typeof chanceGraph> | undefined} */
  #graph;
  /** @type {{ number: number, frame: Frame } | undefined} */
  #shown;
  #isBetterShown = false;
  #onStarted = () => {};
  /** Resolves when `start` has ended, and so when an automatic analysis has arrived. */
  #started = new Promise((resolve) => {
    this.#onStarted = () => resolve(undefined);
  });
  /** @type {number | undefined} A step to explain even if it lost too little for a grade. */
  asked;
  /** @type {(frame: number) => void} Called with the frame after the mistake on show. */
  onMistake = () => {};
  /** The frame that is on show, or that the board is moving to. */
  position = () => this.#shown?.number;
  #game;
  #layout;
  #seek;

  /**
   * @param {Game} game
   * @param {GameLayout} layout
   * @param {(frame: number) => unknown} seek
   * @param {AbortSignal} signal
   */
  constructor(game, layout, seek, signal) {
    this.#game = game;
    this.#layout = layout;
    this.#seek = seek;
    layout.board.overlay.after(this.#drawing);
    /** @param {KeyboardEvent} event */
    const m = ({ shiftKey }) => this.#seekMistake(shiftKey ? -1 : 1);
    const seats = game.styles.map((_, seat) => [seat + 1, () => this.#seekMistake(1, seat)]);
    bindKeys({ ...Object.fromEntries(seats), m, b: () => this.#better.click() }, signal);
  }

  /** Call this once the game is over. */
  async start() {
    if (this.#game.lastFrame === 0) return;
    this.#layout.analysis.hidden = false;
    if (this.#game.lastFrame <= AUTOMATIC_STEPS) await this.#load();
    else this.#offer();
    this.#onStarted();
  }

  /** Removes the drawn move from the board. Call it before the board changes. */
  clear() {
    fill(this.#drawing);
    this.#shown = undefined;
  }

  /**
   * @param {number} number
   * @param {Frame} frame The one on show.
   */
  show(number, frame) {
    this.#shown = { number, frame };
    this.#isBetterShown = false;
    if (!this.#graph) return;
    const { analyses, styles } = this.#game;
    this.#graph.show(number);
    const chances = (analyses[number - 1]?.chances ?? []).map((share, seat) => {
      const [name, style] = [this.#game.name(seat), styles[seat]];
      const chance = `${Math.round(100 * share)}%`;
      return h(
        "li",
        { class: "row", title: name, "aria-label": `${name}: ${chance}` },
        avatarIcon(style),
        chance,
      );
    });
    fill(this.#chances, ...chances);

    const index = this.#mistakeAt(number);
    this.#better.disabled = index === undefined;
    if (index !== undefined) this.onMistake(index + 1);
    fill(
      this.#layout.comment,
      ...(index === undefined ? [] : this.#describe(index, index === number)),
    );
    const best = index === number && analyses[number]?.best;
    fill(this.#drawing, ...(best ? drawMove(this.#layout.board, best, frame.scene.spare) : []));
  }

  /** @param {Error} [error] Why the last attempt failed. */
  #offer(error) {
    fill(
      this.#layout.analysis,
      error && h("p", { class: "bad" }, sentence(error.message)),
      button("bulb", "Analyse this game", () => this.#load()),
    );
  }

  async #load() {
    fill(this.#layout.analysis, muted("Analysing…"));
    try {
      this.#game.analyses = await labyrinth.analysis(this.#game.source);
    } catch (error) {
      // A busy league may refuse an analysis. Keep the replay, and offer to try again.
      if (!(error instanceof ApiError) || error.isRestart) throw error;
      return this.#offer(error);
    }
    this.#graph = chanceGraph(this.#game, this.#seek);
    this.#next.disabled = this.#mistakes().length === 0;
    fill(
      this.#layout.analysis,
      h("header", { class: "wrap" }, h("h2", {}, "Chance of winning"), this.#chances),
      this.#graph.element,
      muted(this.#overview()),
      buttonRow(this.#next, this.#better),
    );
    if (!this.#shown) return;
    this.#layout.steps.show(this.#shown.number);
    this.show(this.#shown.number, this.#shown.frame);
  }

  /** The frames that come just before a mistake. */
  #mistakes() {
    return this.#game.analyses.flatMap((analysis, index) => (analysis.grade ? [index] : []));
  }

  /** @param {number} frame Finds the mistake in the step after this frame, or else before it. */
  #mistakeAt(frame) {
    const isMistake = (/** @type {number} */ index) =>
      this.#game.analyses[index]?.grade || index === this.asked;
    return [frame, frame - 1].find(isMistake);
  }

  /**
   * @param {1 | -1} direction Forwards or backwards, wrapping around at the ends.
   * @param {number} [seat] Leaves out the other players' mistakes.
   */
  async #seekMistake(direction, seat) {
    if (!this.#game.log.live) await this.#started;
    const isWanted = (/** @type {number} */ index) =>
      seat === undefined || this.#game.log.steps[index].seat === seat;
    const [all, now] = [this.#mistakes().filter(isWanted), this.position()];
    if (all.length === 0 || now === undefined) return;
    if (direction < 0) all.reverse();
    await this.#seek(all.find((frame) => direction * (frame - now) > 0) ?? all[0]);
    this.#layout.comment.scrollIntoView({ block: "nearest" });
  }

  #overview() {
    const { length } = this.#mistakes();
    return length === 0 ? "Nobody made a mistake." : `Mistakes in this game: ${length}.`;
  }

  /**
   * @param {number} index A step that is a mistake.
   * @param {boolean} isNext Whether it has yet to be played on the board.
   */
  #describe(index, isNext) {
    const { log, analyses } = this.#game;
    const { grade, loss, missedGoal, best } = analyses[index];
    const { turn, seat, choice, ejected } = log.steps[index];
    const verdict = `${isNext ? "will be" : "was"} ${grade ? `a ${grade}` : "inexact"}, losing ${points(loss)}`;
    /** @type {(move: Choice | null) => string} */
    const inWords = (move) =>
      move
        ? `${slideName(move.slide)}, spare ${ROTATIONS[move.rotation / 90]}, to ${placeName(move.to, log.columns)}`
        : "pass";
    const printed = log.stderr.filter((entry) => entry.frame === index + 1 && entry.seat === seat);
    const text = printed.map((entry) => entry.text).join("");
    return [
      h(
        "p",
        {},
        `Turn ${turn} (${this.#game.name(seat)}) ${verdict}${missedGoal ? ": the goal was within reach" : ""}.`,
      ),
      h(
        "p",
        {},
        h("strong", {}, "Played: "),
        ejected ? ejected.replace("-", " ") : inWords(choice),
      ),
      h("p", {}, h("strong", { class: "better" }, "Better: "), inWords(best)),
      text && h("pre", { tabindex: 0, "aria-label": `Output of turn ${turn}` }, text.trimEnd()),
    ];
  }

  /** Plays the better move on the board, or goes back to the game as it was. */
  async #toggleBetter() {
    const shown = this.#shown;
    const index = shown && this.#mistakeAt(shown.number);
    if (!shown || index === undefined) return;
    if (this.#isBetterShown) {
      await this.#layout.show(shown.number, shown.frame, 0);
      return this.show(shown.number, shown.frame);
    }
    const { source, analyses } = this.#game;
    const [before, after] = await Promise.all([
      labyrinth.frame(source, index),
      labyrinth.alternative(source, index, analyses[index]?.best ?? "pass"),
    ]);
    if (shown !== this.#shown) return;
    this.#isBetterShown = true;
    fill(this.#drawing);
    this.#layout.comment.firstElementChild?.replaceChildren(
      `The better move for turn ${this.#game.turnAt(index + 1)}. Press again to go back to the game.`,
    );
    await this.#layout.board.play(before, 0);
    this.#layout.spare.show(after.scene.spare);
    await this.#layout.board.play(after, MOVE_MS);
    // The user may have gone to another frame meanwhile.
    const now = this.#shown;
    if (now && now !== shown) await this.#layout.show(now.number, now.frame, 0);
  }
}

/**
 * A move, on the board before it: the line to push, the spare as it goes in, and where to walk.
 * @param {Board} board
 * @param {Choice} move
 * @param {Tile} spare
 */
function drawMove({ grid, arrows }, { slide, rotation, to }, spare) {
  const line = grid.line(slide);
  const [entry, exit] = [line[0], line[line.length - 1]].map((place) => grid.centre(place));
  const { x, y } = arrows.find((arrow) => isSame(arrow.slide, slide))?.point ?? entry;
  const target = grid.centre(to);
  const length = Math.hypot(exit.x - entry.x, exit.y - entry.y);
  const tile = tileArt(...spare);
  return [
    svg("path", {
      class: "better-slide",
      transform: `translate(${entry.x} ${entry.y}) rotate(${DEGREES[slide[1]]})`,
      d: `M${-0.35 * TILE} 0H${length}m-24-24 24 24-24 24`,
    }),
    svg("g", { transform: `translate(${x} ${y}) rotate(${-rotation}) scale(0.56)` }, ...tile),
    svg("circle", {
      class: "better-tile",
      "data-place": to,
      cx: target.x,
      cy: target.y,
      r: 0.4 * TILE,
    }),
  ];
}
