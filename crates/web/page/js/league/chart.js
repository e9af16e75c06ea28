/** @file Ratings over time. */

import { gridLines, linear } from "../files/scale.js";
import { card } from "../ui/blocks.js";
import { h, svg } from "../ui/dom.js";
import { formatBriefly, formatRating } from "../ui/format.js";

/** @import { RatingHistory } from "../types.js" */

const HEIGHT = 240;
const LEFT = 48;
const BOTTOM = HEIGHT - 24;

/** @param {RatingHistory[]} histories */
export function ratingChart(histories) {
  const points = histories.flatMap((history) => history.points);
  if (points.length === 0) return null;
  const [times, ratings] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const floor = 100 * Math.floor(Math.min(...ratings) / 100);
  const up = linear(Math.max(...ratings, floor + 100) - floor, BOTTOM, 8, 5);
  const width = Math.min(1000, document.body.clientWidth - 72);
  /** @type {(time: number) => number} */
  const across = (time) => LEFT + ((width - LEFT - 4) * (time - first)) / (last - first || 1);

  /** @type {(history: RatingHistory, series: number) => Element} */
  const line = ({ name, points }, series) => {
    // Draw steps, since a rating holds until the next one. Each version starts a new line.
    const steps = points.map(([time, rating, version], index) => {
      const [x, y] = [across(time), up.at(rating - floor)];
      const held = index > 0 ? `H${x}` : "";
      return version === points[index - 1]?.[2] ? `${held}V${y}` : `${held}M${x} ${y}`;
    });
    const d = `${steps.join("")}H${width - 4}`;
    const properties = { class: "rating-line", "--series": `var(--series-${series})`, d };
    return svg("path", properties, svg("title", {}, name));
  };
  const chart = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": "Ratings over time",
    },
    ...gridLines(up, LEFT, width, (tick) => formatRating(floor + tick)),
    svg("text", { x: LEFT, y: HEIGHT - 4, "text-anchor": "start" }, formatBriefly(first)),
    svg("text", { x: width, y: HEIGHT - 4, "text-anchor": "end" }, formatBriefly(last)),
    ...histories.map((history, series) => history.points.length > 0 && line(history, series)),
  );
  const key = histories.map(({ name }, series) =>
    h("li", { "--series": `var(--series-${series})` }, name),
  );
  const heading = h(
    "header",
    { class: "wrap" },
    h("h2", {}, "Ratings over time"),
    h("ul", { class: "wrap rating-key" }, ...key),
  );
  return card("chart", heading, chart);
}
