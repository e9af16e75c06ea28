/** @file A graph of each player's chance of winning, with its mistakes. A click goes to that turn. */

import { set, svg } from "../ui/dom.js";

/** @import { Game } from "./game.js" */

const [WIDTH, HEIGHT, MARGIN] = [300, 84, 6];

/**
 * @param {Game} game One that has been analysed.
 * @param {(frame: number) => void} seek
 */
export function chanceGraph(game, seek) {
  /** @type {(frame: number) => number} */
  const xOf = (frame) => MARGIN + ((WIDTH - 2 * MARGIN) * frame) / game.lastFrame;
  const cursor = svg("line", { class: "graph-cursor", y1: 0, y2: HEIGHT });
  const lines = game.styles.map(({ color }, seat) => {
    const own = game.analyses.map(({ chances }, index) => [
      xOf(index + 1),
      heightOf(chances[seat]),
    ]);
    const line = { class: "graph-line", points: own.join(" "), stroke: color };
    return svg("polyline", line, svg("title", {}, game.name(seat)));
  });
  const marks = [...game.analyses.entries()]
    .filter(([, { grade }]) => grade)
    .map(([index, { grade, chances }]) => {
      const { seat } = game.log.steps[index];
      const [x, y] = [xOf(index + 1), heightOf(chances[seat])];
      /** @param {Event} event */
      const onclick = (event) => {
        event.stopPropagation();
        seek(index);
      };
      const mark = { class: "graph-mark", cx: x, cy: y, r: grade === "blunder" ? 4.5 : 3 };
      const title = svg("title", {}, `Turn ${game.turnAt(index + 1)}: ${grade}`);
      return svg("circle", { ...mark, fill: game.styles[seat].color, onclick }, title);
    });
  /** @param {MouseEvent} event */
  const onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    const share = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    seek(Math.max(0, Math.round(share * game.lastFrame)));
  };
  const label = "Each player's chance of winning, turn by turn";
  const half = heightOf(0.5);
  const element = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      onclick,
    },
    svg("line", { class: "graph-half", x1: 0, x2: WIDTH, y1: half, y2: half }),
    svg("text", { x: 3, y: half - 3 }, "50%"),
    cursor,
    ...lines,
    ...marks,
  );

  /** @param {number} frame */
  const show = (frame) => set(cursor, { x1: xOf(frame), x2: xOf(frame) });
  return { element, show };
}

/** @type {(chance: number) => number} */
const heightOf = (chance) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance);
