/** @file What playing and watching have in common: the board, the players and the turns. */

import { card, muted } from "../ui/blocks.js";
import { keyLegend } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { zoomable } from "../ui/zoom.js";
import { Board } from "./board.js";
import { slideName } from "./grid.js";
import { playerList } from "./player-list.js";
import { Spare } from "./spare.js";
import { stepList } from "./step-list.js";

/** @import { Frame } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Game } from "./game.js" */

const LEGIBLE_SIDE = 11;

export class GameLayout {
  spare = new Spare();
  /** Holds the controls for the actions that the user can take now. */
  actions = h("div", { class: "stack actions" });
  /** Hidden until the game is over. */
  analysis = h("section", { class: "card stack analysis", "aria-label": "Analysis", hidden: true });
  /** Explains the mistake on show, and is otherwise empty. */
  comment = h("section", { class: "card comment", "aria-live": "polite" });
  #game;
  #facts = muted();
  #last = h("p", { class: "muted last-slide" });
  #players;

  /**
   * @param {Game} game
   * @param {(frame: number) => void} [seek] Goes to a turn that is picked from the list.
   */
  constructor(game, seek) {
    this.#game = game;
    this.steps = stepList(game, seek);
    this.#players = playerList(game);
    this.board = new Board(game.log, game.styles);
  }

  /**
   * @param {[string[], string][]} keys
   * @param {Child} [back] A link to where the game came from.
   * @param {Child} [output] What the bots wrote.
   */
  render(keys, back, output) {
    const heading = h("header", {}, back, h("h1", {}, "Labyrinth"), this.#facts);
    return h(
      "div",
      { class: "game-layout" },
      card("stack about", heading, this.#players.element, this.#last, output),
      h(
        "div",
        { class: "centre" },
        zoomable(this.board.element, this.board.grid.side, LEGIBLE_SIDE),
      ),
      h(
        "div",
        { class: "side" },
        this.actions,
        this.comment,
        h("div", { class: "card history" }, this.steps.element),
      ),
      this.analysis,
      keyLegend(keys),
    );
  }

  /**
   * @param {number} number
   * @param {Frame} frame
   * @param {number} duration For animating the step that led to it; 0 shows it at once.
   */
  async show(number, frame, duration) {
    const { log, lastFrame, heading } = this.#game;
    this.steps.show(number);
    await this.board.play(frame, duration);
    this.spare.show(frame.scene.spare);
    const goals = frame.goalsLeft > 0 ? ` · ${count(frame.goalsLeft, "goal")} to come` : "";
    const live = log.live && log.human === null && h("span", { class: "live" }, " · live");
    fill(
      this.#facts,
      heading && h("strong", {}, `${heading} · `),
      `${log.rows}×${log.columns} · round ${frame.round}${goals}`,
      live,
    );
    const { last } = frame.scene;
    fill(this.#last, "Last slide", h("strong", {}, last ? slideName(last) : "none yet"));
    this.#players.show(frame, number === lastFrame);
  }
}
