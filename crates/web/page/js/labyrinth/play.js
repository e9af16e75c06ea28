/** @file Playing a game. */

import { labyrinth, lobby } from "../api.js";
import { button } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { beat } from "../ui/motion.js";
import { go } from "../ui/view.js";
import { Composer } from "./composer.js";
import { Stage } from "./stage.js";
import { verdictCard } from "./verdict.js";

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
  const stage = new Stage(game);
  const composer = new Composer(game.source, stage.board, stage.spare, signal);
  let number = game.lastFrame;
  let frame = await labyrinth.frame(game.source, number);
  const announceMover = () =>
    composer.panel.waitFor(frame.mover === null ? null : game.name(frame.mover));

  /** @param {boolean} isComposedHere The user has seen such a turn acted out already. */
  async function showNextStep(isComposedHere) {
    const step = game.log.steps[number++];
    if (!isComposedHere) await beat(PAUSE_MS);
    frame = await labyrinth.frame(game.source, number);
    await stage.show(number, frame, isComposedHere ? 0 : MOVE_MS);
    if (step.collected) stage.board.pieces.celebrate(step.seat);
  }

  async function takeTurn() {
    const choice = await composer.ask(frame);
    announceMover();
    // Another tab may have played this turn meanwhile, in which case its turn is shown instead.
    const isAccepted = await labyrinth.play(game.source, number, choice).then(
      () => true,
      () => false,
    );
    // The referee may not have taken the turn from the table yet.
    do await game.catchUp(signal);
    while (isAccepted && game.log.live && number === game.lastFrame);
    if (!isAccepted) await stage.show(number, frame, 0);
    else if (number < game.lastFrame) await showNextStep(true);
  }

  async function run() {
    await stage.show(number, frame, 0);
    while (!signal.aborted && (game.log.live || number < game.lastFrame)) {
      announceMover();
      if (number < game.lastFrame) await showNextStep(false);
      else if (game.log.awaitsHuman) await takeTurn();
      else await game.catchUp(signal);
    }
    if (signal.aborted || !game.log.verdict) return;
    // The goals are no longer secret.
    await stage.show(number, await labyrinth.frame(game.source, number), 0);
    const again = button("plus", "Play again", () => rematch(game), { class: "button primary" });
    const review = button("eye", "Review", () => go(`labyrinth/${game.source}?frame=0`));
    fill(stage.desk, verdictCard(game, game.log.verdict, review, again));
  }

  announceMover();
  fill(stage.desk, composer.panel.element);
  return { title: game.title, section: "play", content: stage.layOut(KEYS), run };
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
