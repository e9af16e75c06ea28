/**
 * @file Putting a turn together. Nothing is sent until it is committed, and it can only be built
 * from what the server offers, so it is always legal.
 */

import { labyrinth } from "../api.js";
import { bindKeys } from "../ui/keys.js";
import { coalesce } from "../ui/motion.js";
import { isSame, reversed } from "./grid.js";
import { Picker } from "./picker.js";
import { TurnPanel } from "./turn-panel.js";

/** @import { Choice, Frame, Piece, Preview, Slide } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Spare } from "./spare.js" */

/**
 * @typedef {object} Draft
 * @property {number} quarters Counter-clockwise turns of the spare; any whole number.
 * @property {Slide | null} slide
 * @property {number | null} to
 * @property {boolean} passes
 * @property {Slide | null} slideHovered Under the pointer or the focus, but not chosen.
 * @property {number | null} placeHovered
 */

/**
 * @typedef {object} Turn
 * @property {Frame} frame
 * @property {Piece} piece The human's.
 * @property {Draft} draft
 * @property {Map<string, Preview>} previews
 * @property {(choice: Choice | null) => void} commit
 */

const SLIDE_MS = 150;
const WALK_MS_A_TILE = 60;

/** @type {Draft} */
const BLANK = {
  quarters: 0,
  slide: null,
  to: null,
  passes: false,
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
      chooseSlide: (slide) => this.#chooseSlide(slide),
      hoverPlace: (placeHovered) => this.#change({ placeHovered }),
      choosePlace: (to) => (to === this.#turn?.draft.to ? this.#commit() : this.#change({ to })),
    });
    const actions = {
      rotate: (/** @type {number} */ by) =>
        this.#change({ quarters: (this.#turn?.draft.quarters ?? 0) + by, to: null }),
      takeBack: () => this.#takeBack(),
      commit: () => this.#commit(),
      pass: () => this.#change({ ...BLANK, passes: true }),
      hint: () => this.#hint(),
    };
    this.panel = new TurnPanel(spare, actions);
    bindKeys(
      {
        r: ({ shiftKey }) => actions.rotate(shiftKey ? 1 : -1),
        Escape: actions.takeBack,
        Backspace: actions.takeBack,
        Enter: actions.commit,
        p: actions.pass,
        h: actions.hint,
        ArrowUp: () => this.#picker.moveFocus("UP"),
        ArrowRight: () => this.#picker.moveFocus("RIGHT"),
        ArrowDown: () => this.#picker.moveFocus("DOWN"),
        ArrowLeft: () => this.#picker.moveFocus("LEFT"),
      },
      signal,
    );
  }

  /**
   * Resolves with the turn that the user commits, which the board then already shows.
   * @param {Frame} frame
   * @returns {Promise<Choice | null>}
   */
  async ask(frame) {
    const piece = /** @type {Piece} */ (
      frame.scene.pieces.find(({ seat }) => seat === frame.mover)
    );
    this.#shown = { slide: null, to: null };
    /** @type {Choice | null} */
    const choice = await new Promise((commit) => {
      this.#turn = { frame, piece, draft: BLANK, previews: new Map(), commit };
      this.#redraw();
    });
    this.#board.tiles.light([]);
    this.#picker.offerSlides(false);
    this.#picker.offerPlaces([]);
    return choice;
  }

  /** @param {Partial<Draft>} changes */
  async #change(changes) {
    if (!this.#turn) return;
    this.#turn.draft = { ...this.#turn.draft, ...changes };
    await this.#redraw();
  }

  /** @param {Slide} slide */
  async #chooseSlide(slide) {
    const turn = this.#turn;
    if (!turn || isSame(slide, turn.frame.forbidden)) return;
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    await this.#change({ slide, to: null, passes: false, placeHovered: null });
    if (byKeyboard) this.#picker.focusNear(turn.piece.goal?.at ?? turn.piece.at);
  }

  async #takeBack() {
    const { slide, to } = this.#turn?.draft ?? BLANK;
    if (to !== null) return this.#change({ to: null });
    if (slide && document.activeElement?.matches(".board :focus")) this.#picker.focusSlide(slide);
    await this.#change({ slide: null, slideHovered: null, passes: false });
  }

  async #hint() {
    const turn = this.#turn;
    if (!turn) return;
    const hint = await labyrinth.hint(this.#source);
    if (this.#turn !== turn) return;
    const move = hint && { quarters: hint.rotation / 90, slide: hint.slide, to: hint.to };
    await this.#change({ ...BLANK, ...(move ?? { passes: true }) });
    if (hint) this.#picker.focusNear(hint.to);
  }

  async #commit() {
    await this.#redraw();
    const turn = this.#turn;
    if (!turn) return;
    const { slide, to, passes } = turn.draft;
    const choice = slide && to !== null ? { slide, rotation: degrees(turn.draft), to } : null;
    if (!choice && !passes) return;
    this.#turn = null;
    turn.commit(choice);
  }

  #redraw = coalesce(async () => {
    const turn = this.#turn;
    if (!turn) return;
    const { draft, frame } = turn;
    const wanted = draft.passes ? null : (draft.slide ?? draft.slideHovered);
    const isForbidden = wanted !== null && isSame(wanted, frame.forbidden);
    const slide = isForbidden ? null : wanted;
    this.#spare.turn(draft.quarters);
    const preview = slide && (await this.#preview(turn, slide));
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
   */
  async #preview({ draft, previews }, slide) {
    const key = `${slide} ${degrees(draft)}`;
    const preview =
      previews.get(key) ?? (await labyrinth.preview(this.#source, slide, degrees(draft)));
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
    if (isSame(before, slide)) return this.#board.tiles.show((preview ?? frame).scene.board);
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
function phase({ slide, to, passes }, isForbidden, places) {
  if (passes) return "pass";
  if (!slide) return isForbidden ? "forbidden" : "slide";
  if (to !== null) return "ready";
  return places.length > 0 ? "walk" : "stuck";
}
