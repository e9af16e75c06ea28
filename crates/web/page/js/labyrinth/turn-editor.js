/**
 * @file Putting a turn together. Nothing is sent until it is committed, and it can only be built
 * from what the server offers, so it is always legal. Each input waits until the one before has been
 * drawn, and is then read against what the board shows.
 */

import { labyrinth } from "../api.js";
import { bindKeys } from "../ui/keys.js";
import { coalesce, queue } from "../ui/tasks.js";
import { isSame, reversed } from "./grid.js";
import { Picker } from "./picker.js";
import { turnPanel } from "./turn-panel.js";

/** @import { Decision, Frame, Piece, Preview, Slide } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Spare } from "./spare.js" */

/**
 * @typedef {object} Draft
 * @property {number} quarters Counter-clockwise turns of the spare; any whole number.
 * @property {Slide | null} slide
 * @property {number | null} to
 * @property {"pass" | "resign" | null} instead In place of a move.
 * @property {Slide | null} slideHovered Under the pointer or the focus, but not chosen.
 * @property {number | null} placeHovered
 */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {Frame} frame
 * @property {Piece} piece The human's.
 * @property {Draft} draft
 * @property {Map<string, Preview>} previews
 * @property {(decision: Decision) => void} commit
 */

const SLIDE_MS = 150;
const WALK_MS_A_TILE = 60;

/** @type {Draft} */
const BLANK = {
  quarters: 0,
  slide: null,
  to: null,
  instead: null,
  slideHovered: null,
  placeHovered: null,
};

/** @type {(draft: Draft) => number} */
const degrees = ({ quarters }) => 90 * (quarters & 3);

export class TurnEditor {
  #source;
  #board;
  #spare;
  #picker;
  #inputs = queue();
  /** @type {Turn | null} */
  #turn = null;
  /** @type {{ slide: Slide | null, to: number | null }} How much of a turn the board shows. */
  #shown = { slide: null, to: null };

  /**
   * @param {string} source
   * @param {Board} board
   * @param {Spare} spare
   * @param {AbortSignal} signal
   */
  constructor(source, board, spare, signal) {
    this.#source = source;
    this.#board = board;
    this.#spare = spare;
    this.#picker = new Picker(board, {
      hoverSlide: (slideHovered) => this.#change({ slideHovered }),
      chooseSlide: (slide) => this.#input((turn) => this.#chooseSlide(turn, slide)),
      hoverPlace: (placeHovered) => this.#change({ placeHovered }),
      choosePlace: (place) => this.#input((turn) => this.#choosePlace(turn, place)),
    });
    const actions = {
      rotate: (/** @type {number} */ by) => this.#input((turn) => this.#rotate(turn, by)),
      takeBack: () => this.#input((turn) => this.#takeBack(turn)),
      commit: () => this.#input((turn) => this.#commit(turn)),
      pass: () => this.#input(() => this.#doInstead("pass")),
      resign: () => this.#input(() => this.#doInstead("resign")),
      hint: () => this.#input((turn) => this.#hint(turn)),
    };
    /** @param {KeyboardEvent} event */
    const choose = ({ repeat }) => repeat || this.#input((turn) => this.#chooseFocused(turn));
    /** @param {import("../types.js").Direction} direction */
    const moveFocus = (direction) => () => this.#input(() => this.#picker.moveFocus(direction));
    this.panel = turnPanel(spare, actions);
    bindKeys(
      {
        r: ({ shiftKey }) => actions.rotate(shiftKey ? 1 : -1),
        Escape: actions.takeBack,
        Backspace: actions.takeBack,
        Enter: choose,
        " ": choose,
        p: actions.pass,
        h: actions.hint,
        ArrowUp: moveFocus("UP"),
        ArrowRight: moveFocus("RIGHT"),
        ArrowDown: moveFocus("DOWN"),
        ArrowLeft: moveFocus("LEFT"),
      },
      signal,
    );
  }

  /**
   * Resolves with the turn that the user commits, which the board then already shows, or with
   * nothing if `cancelled` resolves first.
   * @param {number} number
   * @param {Frame} frame
   * @param {Promise<undefined>} cancelled
   */
  async ask(number, frame, cancelled) {
    const piece = /** @type {Piece} */ (
      frame.scene.pieces.find(({ seat }) => seat === frame.mover)
    );
    this.#shown = { slide: null, to: null };
    /** @type {Promise<Decision>} */
    const committed = new Promise((commit) => {
      this.#turn = { number, frame, piece, draft: BLANK, previews: new Map(), commit };
      this.#redraw();
    });
    const decision = await Promise.race([committed, cancelled]);
    this.#turn = null;
    // Wait for any drawing under way. Its errors are reported by the caller that began it.
    await this.#redraw().catch(() => {});
    this.#board.tiles.light([]);
    this.#picker.offerSlides(false);
    this.#picker.offerPlaces([]);
    return decision;
  }

  /** @param {(turn: Turn) => unknown} action Queued, and dropped if the turn ends first. */
  async #input(action) {
    const turn = this.#turn;
    if (!turn) return;
    for (const animation of this.#board.element.getAnimations({ subtree: true }))
      animation.finish();
    await this.#inputs(async () => {
      await this.#redraw();
      if (this.#turn === turn) await action(turn);
    });
  }

  /** @param {Partial<Draft>} changes */
  async #change(changes) {
    if (!this.#turn) return;
    this.#turn.draft = { ...this.#turn.draft, ...changes };
    await this.#redraw();
  }

  /** @param {Turn} turn */
  #chooseFocused(turn) {
    const { slide, place } = this.#picker.focused;
    if (slide) return this.#chooseSlide(turn, slide);
    return place === undefined ? this.#commit(turn) : this.#choosePlace(turn, place);
  }

  /**
   * @param {Turn} turn
   * @param {Slide} slide
   */
  async #chooseSlide({ frame, piece }, slide) {
    if (isSame(slide, frame.forbidden)) return;
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    await this.#change({ slide, to: null, instead: null, placeHovered: null });
    if (byKeyboard) this.#picker.focusNear(piece.goal?.at ?? piece.at);
  }

  /**
   * @param {Turn} turn
   * @param {number} to
   */
  async #choosePlace(turn, to) {
    if (to === turn.draft.to) this.#commit(turn);
    else if (this.#picker.isOffered(to)) await this.#change({ to });
  }

  /**
   * @param {Turn} turn
   * @param {number} by
   */
  async #rotate({ draft }, by) {
    const { place } = this.#picker.focused;
    await this.#change({ quarters: draft.quarters + by, to: null, placeHovered: null });
    if (place !== undefined) this.#picker.focusNear(place);
  }

  /** @param {Turn} turn */
  async #takeBack({ draft: { slide, to } }) {
    if (to !== null) return this.#change({ to: null });
    if (slide && document.activeElement?.matches(".board :focus")) this.#picker.focusSlide(slide);
    await this.#change({ slide: null, slideHovered: null, instead: null });
  }

  /** @param {"pass" | "resign"} instead */
  async #doInstead(instead) {
    await this.#change({ ...BLANK, instead });
    this.panel.focusCommit();
  }

  /** @param {Turn} turn */
  async #hint(turn) {
    const hint = await labyrinth.hint(this.#source, turn.number);
    if (this.#turn !== turn) return;
    if (!hint) return this.#doInstead("pass");
    await this.#change({ ...BLANK, quarters: hint.rotation / 90, slide: hint.slide, to: hint.to });
    this.#picker.focusNear(hint.to);
  }

  /** @param {Turn} turn */
  #commit({ draft, commit }) {
    const { slide, to, instead } = draft;
    const decision = slide && to !== null ? { slide, rotation: degrees(draft), to } : instead;
    if (!decision) return;
    this.#turn = null;
    commit(decision);
  }

  #redraw = coalesce(async () => {
    const turn = this.#turn;
    if (!turn) return;
    const { draft, frame } = turn;
    const wanted = draft.instead ? null : (draft.slide ?? draft.slideHovered);
    const isForbidden = wanted !== null && isSame(wanted, frame.forbidden);
    const slide = isForbidden ? null : wanted;
    this.#spare.turn(draft.quarters);
    const preview = slide && (await this.#preview(turn, slide, degrees(draft)));
    const places = preview?.destinations.map(([place]) => place) ?? [];

    await this.#showSlide(frame, slide, preview);
    this.#board.tiles.light(preview ? [...places, own(turn, preview).at] : []);
    this.#picker.offerSlides(true, draft.slide);
    this.#picker.offerPlaces(draft.slide ? places : [], draft.to);
    this.panel.show(phase(draft, isForbidden, places));
    if (preview) await this.#showWalk(turn, draft, preview);
  });

  /**
   * @param {Turn} turn
   * @param {Slide} slide
   * @param {number} rotation
   */
  async #preview({ number, previews }, slide, rotation) {
    const key = `${slide} ${rotation}`;
    const preview =
      previews.get(key) ?? (await labyrinth.preview(this.#source, number, slide, rotation));
    previews.set(key, preview);
    return preview;
  }

  /**
   * @param {Frame} frame
   * @param {Slide | null} slide
   * @param {Preview | null} preview
   */
  async #showSlide(frame, slide, preview) {
    const before = this.#shown.slide;
    if (isSame(before, slide)) return this.#board.tiles.show((preview ?? frame).scene.tiles);
    this.#shown = { slide, to: null };
    this.#board.tiles.light([]);
    this.#board.pieces.showTrail(slide ? null : frame.walk);
    if (before) await this.#board.slide(frame.scene, reversed(before), slide ? 0 : SLIDE_MS);
    if (slide && preview) await this.#board.slide(preview.scene, slide, SLIDE_MS);
  }

  /**
   * @param {Turn} turn
   * @param {Draft} draft
   * @param {Preview} preview
   */
  async #showWalk(turn, { to, placeHovered }, preview) {
    const { pieces } = this.#board;
    const { seat } = turn.piece;
    pieces.showTrail({ seat, path: pathTo(to ?? placeHovered, preview) });
    if (to === this.#shown.to) return;
    this.#shown.to = to;
    await pieces.move(preview.scene.pieces, 0);
    if (to === null) return;
    const path = pathTo(to, preview);
    const after = preview.scene.pieces.map((piece) =>
      piece.seat === seat ? { ...piece, at: to } : piece,
    );
    await pieces.move(after, Math.min(WALK_MS_A_TILE * (path.length + 1), 700), { seat, path });
  }
}

/** @type {(turn: Turn, preview: Preview) => Piece} */
const own = ({ piece }, { scene }) => scene.pieces.find(({ seat }) => seat === piece.seat) ?? piece;

/**
 * @param {number | null} end
 * @param {Preview} preview
 */
function pathTo(end, preview) {
  const before = new Map(preview.destinations);
  const path = [];
  for (let place = end ?? undefined; place !== undefined; place = before.get(place))
    path.push(place);
  return path.reverse();
}

/**
 * @param {Draft} draft
 * @param {boolean} isForbidden
 * @param {number[]} places
 * @returns {import("./turn-panel.js").Phase}
 */
function phase({ slide, to, instead }, isForbidden, places) {
  if (instead) return instead;
  if (!slide) return isForbidden ? "forbidden" : "slide";
  if (to !== null) return "ready";
  return places.length > 0 ? "walk" : "stuck";
}
