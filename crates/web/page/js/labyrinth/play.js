/** @file Playing a game. */

import { labyrinth, lobby } from "../api.js";
import { button } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { pause } from "../ui/motion.js";
import { go } from "../ui/view.js";
import { GameLayout } from "./layout.js";
import { resultCard } from "./result.js";
import { TurnEditor } from "./turn-editor.js";

/** @import { Page } from "../ui/view.js" */
/** @import { Game } from "./game.js" */

const MOVE_MS = 1100;
const PAUSE_MS = 250;

/** @type {[string[], string][]} */
const KEYS = [
  [["R"], "turn the spare"],
  [["←", "↑", "↓", "→"], "pick an arrow or a tile"],
  [["Enter"], "choose, then commit"],
  [["Esc"], "take back"],
  [["H"], "hint"],
  [["P"], "pass"],
];

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export async function playPage(game, signal) {
  const layout = new GameLayout(game);
  const editor = new TurnEditor(game.source, layout.board, layout.spare, signal);
  let number = game.lastFrame;
  let frame = await labyrinth.frame(game.source, number);
  const announceMover = () =>
    editor.panel.waitFor(frame.mover === null ? null : game.name(frame.mover));

  /** @param {boolean} isOwn The user has seen such a turn acted out already. */
  async function showNextStep(isOwn) {
    const step = game.log.steps[number++];
    if (!isOwn) await pause(PAUSE_MS);
    frame = await labyrinth.frame(game.source, number);
    await layout.show(number, frame, isOwn ? 0 : MOVE_MS);
    if (step.collected) layout.board.pieces.ripple(step.seat);
  }

  async function takeTurn() {
    const choice = await editor.ask(frame);
    announceMover();
    // Another tab may have played this turn meanwhile, in which case its turn is shown instead.
    const isAccepted = await labyrinth.play(game.source, number, choice).then(
      () => true,
      () => false,
    );
    // The referee may not have taken the turn from the table yet.
    do await game.update(signal);
    while (isAccepted && game.log.live && number === game.lastFrame);
    if (!isAccepted) await layout.show(number, frame, 0);
    else if (number < game.lastFrame) await showNextStep(true);
  }

  async function run() {
    await layout.show(number, frame, 0);
    while (!signal.aborted && (game.log.live || number < game.lastFrame)) {
      announceMover();
      if (number < game.lastFrame) await showNextStep(false);
      else if (game.log.awaitsHuman) await takeTurn();
      else await game.update(signal);
    }
    if (signal.aborted || !game.log.result) return;
    // The goals are no longer secret.
    await layout.show(number, await labyrinth.frame(game.source, number), 0);
    const again = button("plus", "Play again", () => rematch(game), { class: "button primary" });
    const review = button("eye", "Review", () => go(`labyrinth/${game.source}?frame=0`));
    fill(layout.actions, resultCard(game, game.log.result, review, again));
  }

  announceMover();
  fill(layout.actions, editor.panel.element);
  return { title: game.title, section: "play", content: layout.render(KEYS), run };
}

/**
 * Deals a new game of the same kind, among the same players.
 * @param {Game} game
 */
async function rematch({ source, log: { rows, columns, players, human } }) {
  const [{ bots }, { goalsLeft }] = await Promise.all([lobby(), labyrinth.frame(source, 0)]);
  const seats = players.map(({ name }, seat) => (seat === human ? null : bots.indexOf(name)));
  const start = { deal: { rows, columns, goals: goalsLeft } };
  go(`labyrinth/${await labyrinth.start({ start, seats })}`);
}
