/** @file Playing a game. */

import { labyrinth, lobby } from "../api.js";
import { ApiError } from "../request.js";
import { warning } from "../ui/blocks.js";
import { button, once } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { pause } from "../ui/motion.js";
import { toast } from "../ui/toast.js";
import { go } from "../ui/view.js";
import { Analysis } from "./analysis.js";
import { GameLayout } from "./layout.js";
import { resultCard } from "./result.js";
import { TurnEditor } from "./turn-editor.js";

/** @import { Decision, Step } from "../types.js" */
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
  const alone = warning("You are the only player left. Pass to end the game, and you win.");
  alone.hidden = true;
  let number = game.lastFrame;
  let frame = await labyrinth.frame(game.source, number);

  /**
   * @param {number} next
   * @param {number} duration
   */
  async function show(next, duration) {
    [number, frame] = [next, await labyrinth.frame(game.source, next)];
    await layout.show(number, frame, duration);
  }

  /** @param {boolean} isDrawn Whether the board already shows that step, from its draft. */
  async function showNextStep(isDrawn) {
    const step = game.log.steps[number];
    if (!isDrawn) await pause(PAUSE_MS);
    await show(number + 1, isDrawn ? 0 : MOVE_MS);
    if (step.collected) layout.board.pieces.ripple(step.seat);
  }

  /** Another tab may play the turn at any moment, so only the log says what was played. */
  async function takeTurn() {
    const played = game.changed();
    alone.hidden = frame.scene.pieces.length > 1;
    const decision = await editor.ask(number, frame, played);
    editor.panel.say("Your turn", "Sending…");
    try {
      if (decision) await labyrinth.play(game.source, number, decision);
    } catch (error) {
      if (!(error instanceof ApiError) || error.isRestart) throw error;
      if (!error.isConflict) {
        toast(`Your turn was not played: ${error.message}.`);
        return layout.show(number, frame, 0);
      }
    }
    await played;
    const step = game.log.steps[number];
    if (step && JSON.stringify(decisionOf(step)) === JSON.stringify(decision))
      return showNextStep(true);
    if (step && decision) toast("Your turn was not played: another tab had played it already.");
    await layout.show(number, frame, 0);
  }

  async function play() {
    await layout.show(number, frame, 0);
    while (!signal.aborted && (game.log.live || number < game.lastFrame)) {
      // The referee may be waiting for a bot that is not to move, such as one that is starting.
      const awaited = number < game.lastFrame ? game.log.steps[number].seat : game.log.waitingFor;
      editor.panel.say(awaited === null ? "Game over" : `Waiting for ${game.name(awaited)}`, "");
      if (number === game.lastFrame) await (game.log.awaitsHuman ? takeTurn() : game.changed());
      else if (game.hasResigned(game.log.human)) await show(game.lastFrame, 0);
      else await showNextStep(false);
    }
    if (signal.aborted) return;
    // Show the frame again, since the goals are no longer secret.
    await show(number, 0);
    const again = button(
      "plus",
      "Play again",
      once(() => rematch(game)),
      { class: "button primary" },
    );
    const goTo = (/** @type {number} */ frame) => go(`labyrinth/${game.source}?frame=${frame}`);
    const review = button("eye", "Review", () => goTo(0));
    const analysis = new Analysis(game, layout, goTo, signal);
    fill(layout.actions, resultCard(game, review, again));
    analysis.show(number, frame);
    await analysis.start();
  }

  const run = async () => void (await Promise.all([game.follow(signal), play()]));
  editor.panel.say("", "");
  fill(layout.actions, alone, editor.panel.element);
  return { title: game.title, section: "play", content: layout.render(KEYS), run };
}

/** @type {(step: Step) => Decision} */
const decisionOf = ({ choice, ejected }) => choice ?? (ejected ? "resign" : "pass");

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
