/** @file Each run's result against the best that is possible. Choosing a point opens that run. */

import { card } from "../ui/blocks.js";
import { fill, h, set, svg } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";
import { minBy } from "../ui/min-by.js";
import { go } from "../ui/view.js";
import { gridLines, linear, logarithmic } from "./scale.js";

/** @import { ExplorerFigures } from "../types.js" */
/** @import { Units } from "./units.js" */
/** @import { Scale } from "./scale.js" */
/** @typedef {ExplorerFigures["points"][number]} Point The best possible, the result, the entry. */
/** @typedef {{ x: number, y: number, series: number, point: Point }} Dot */

const HEIGHT = 400;
const LEFT = 58;
const BOTTOM = HEIGHT - 44;
/** Runs that never arrived are drawn at this height, above the axis. */
const UNSOLVED = 16;
/** How near, in pixels, the pointer must come to select a point. */
const REACH = 24;
/** The axis is logarithmic once a result is this many times the longest best route. */
const STEEP = 4;

/** Marker paths, relative to a point's centre. Bots differ by shape as well as by colour. */
const MARKERS = [
  "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0",
  "m0-3.8l3.6 6.4h-7.2z",
  "m-2.7-2.7h5.4v5.4h-5.4z",
  "m0-4l4 4l-4 4l-4-4z",
  "m0 3.8l3.6-6.4h-7.2z",
  "m-1.2-3.8h2.4v2.6h2.6v2.4h-2.6v2.6h-2.4v-2.6h-2.6v-2.4h2.6z",
  "m-3.6-3.4h7.2l-7.2 6.8h7.2z",
];
const COLORS = 6;

/** @type {(series: number, dots: { x: number, y: number }[]) => SVGPathElement} */
const markers = (series, dots) =>
  svg("path", {
    class: "series",
    "--series": `var(--series-${series % COLORS})`,
    d: dots.map(({ x, y }) => `M${x} ${y}${MARKERS[series % MARKERS.length]}`).join(""),
  });

/** @param {number} series */
export const seriesIcon = (series) =>
  svg("svg", { class: "icon", viewBox: "-5 -5 10 10" }, markers(series, [{ x: 0, y: 0 }]));

/**
 * @param {number} file
 * @param {ExplorerFigures[]} allSeries
 * @param {Units} units
 */
export function plot(file, allSeries, units) {
  const title = `${units.result} against the ${units.best.toLowerCase()}`;
  const hidden = new Set();
  const drawing = svg("g");
  const cursor = svg("circle", { class: "plot-cursor", r: 8, visibility: "hidden" });
  const caption = h("p", { class: "muted clipped", "aria-live": "polite" });
  /** @type {Dot[]} From left to right. */
  let dots = [];
  /** @type {Dot | undefined} */
  let chosen;

  /** @param {Dot | undefined} dot */
  function choose(dot) {
    chosen = dot;
    set(cursor, { cx: dot?.x, cy: dot?.y, visibility: dot ? null : "hidden" });
    set(canvas, { "data-pointing": dot !== undefined });
    caption.textContent = dot
      ? describe(allSeries[dot.series].standing.label, dot.point, units)
      : "Choose a point to watch that run";
  }

  /** @param {MouseEvent} event */
  function pointAt({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    const distance = (/** @type {Dot} */ { x, y }) =>
      Math.hypot(left + x - clientX, top + y - clientY);
    const nearest = minBy(dots, distance);
    choose(nearest && distance(nearest) <= REACH ? nearest : undefined);
  }

  const open = () => chosen && go(`run/file-${file}-${chosen.point[2]}`);

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter") open();
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    choose(chosen ? neighbour(dots, chosen, event.key) : dots[0]);
  }

  function draw() {
    const shown = allSeries.map(({ points }, series) => (hidden.has(series) ? [] : points));
    const chart = layOut(shown, canvas.clientWidth, units);
    dots = chart.dots.flat().sort((a, b) => a.x - b.x || b.y - a.y);
    fill(drawing, ...chart.axes, ...chart.dots.map((own, series) => markers(series, own)));
    choose(undefined);
  }

  const canvas = svg(
    "svg",
    {
      class: "plot",
      height: HEIGHT,
      tabindex: 0,
      role: "application",
      "aria-label": `${title}. The arrow keys choose a run, and Enter opens it.`,
      onpointermove: pointAt,
      onpointerleave: () => choose(undefined),
      onclick: (event) => {
        pointAt(event);
        open();
      },
      onkeydown,
    },
    drawing,
    cursor,
  );
  const heading = h("header", { class: "wrap" }, h("h2", {}, title), caption);
  const element = card("chart", heading, canvas);
  new ResizeObserver(draw).observe(canvas);

  /** @type {(series: number, isShown: boolean) => void} */
  const toggle = (series, isShown) => {
    hidden[isShown ? "delete" : "add"](series);
    draw();
  };
  return { element, toggle };
}

/**
 * @param {Point[][]} shown By series.
 * @param {number} width
 * @param {Units} units
 */
function layOut(shown, width, units) {
  const points = shown.flat();
  const longest = points.reduce((most, [best]) => Math.max(most, best), 0);
  const least = points.reduce((most, [best]) => Math.min(most, best), longest);
  const most = points.reduce((most, [, result]) => Math.max(most, result ?? 0), longest);
  const hasUnsolved = points.some(([, result]) => result === null);
  const top = hasUnsolved ? 3 * UNSOLVED : UNSOLVED;
  const across = linear(longest, LEFT, width - 16, 2 + Math.floor(width / 90));
  const up =
    most > STEEP * longest ? logarithmic(least, most, BOTTOM, top) : linear(most, BOTTOM, top, 8);

  // Draw at most one dot for each pixel, which keeps a huge batch quick to draw.
  const dots = shown.map((own, series) => {
    /** @type {Map<number, Dot>} */
    const byPixel = new Map();
    for (const point of own) {
      const x = Math.round(across.at(point[0]));
      const y = point[1] === null ? UNSOLVED : Math.round(up.at(point[1]));
      byPixel.set(x * HEIGHT + y, { x, y, series, point });
    }
    return [...byPixel.values()];
  });
  const unsolved = svg(
    "text",
    { class: "unsolved", x: LEFT - 4, y: UNSOLVED + 4, "text-anchor": "end" },
    "unsolved",
  );
  return { dots, axes: [...axes(across, up, least, longest, units), hasUnsolved && unsolved] };
}

/**
 * The grid, its labels, and the line on which a perfect run would lie.
 * @param {Scale} across
 * @param {Scale} up
 * @param {number} least
 * @param {number} longest
 * @param {Units} units
 */
function axes(across, up, least, longest, units) {
  const right = across.at(across.ticks.at(-1) ?? 0);
  const perfect = Array.from({ length: 41 }, (_, step) => least + ((longest - least) * step) / 40);
  return [
    ...gridLines(up, LEFT, right, formatNumber),
    ...across.ticks.map((tick) =>
      svg("text", { x: across.at(tick), y: BOTTOM + 18 }, formatNumber(tick)),
    ),
    svg(
      "text",
      { x: (LEFT + right) / 2, y: BOTTOM + 38 },
      `${units.best} route (dashed: a perfect run)`,
    ),
    svg("polyline", {
      class: "plot-perfect",
      points: perfect.map((value) => `${across.at(value)},${up.at(value)}`).join(" "),
    }),
  ];
}

/** @type {(bot: string, point: Point, units: Units) => string} */
function describe(bot, [best, result], units) {
  const achieved = result === null ? "unsolved" : `${units.format(result)} ${units.unit}`;
  return `${bot}: ${achieved}, ${units.best.toLowerCase()} ${units.format(best)}`;
}

/**
 * Left and right go through every dot in order; up and down go to the nearest that way.
 * @type {(dots: Dot[], from: Dot, key: string) => Dot}
 */
function neighbour(dots, from, key) {
  const sign = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight") return dots[dots.indexOf(from) + sign] ?? from;
  const cost = (/** @type {Dot} */ { x, y }) =>
    sign * (y - from.y) > 0 ? Math.hypot(2 * (x - from.x), y - from.y) : Infinity;
  return minBy(dots, cost) ?? from;
}
