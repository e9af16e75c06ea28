/** @file Avatars, homes and goals. Players differ by shape as well as by colour. */

import { svg } from "../../ui/dom.js";

/** @typedef {{ color: string, shape: string, number: string }} PlayerStyle */

/** Outlines within a radius of about 22. */
const SHAPES = [
  "M-20 0a20 20 0 0 1 40 0 20 20 0 0 1-40 0z",
  "M-13-18h26q5 0 5 5v26q0 5-5 5h-26q-5 0-5-5v-26q0-5 5-5z",
  "M0-25 24 17H-24z",
  "M0-25 23 0 0 25-23 0z",
  "M0-26 9-12 25-8 14 5 15 21 0 15-15 21-14 5-25-8-9-12z",
  "M-11-19h22L22 0 11 19h-22L-22 0z",
  "M-10-22h20v12h12v20H10v12h-20V10h-12v-20h12z",
  "M0-12C12-34 42-6 0 22-42-6-12-34 0-12z",
  "M-19 21V-2a19 19 0 0 1 38 0v23L10 14 0 21l-10-7z",
];

/** The named colours, in the order in which a deal hands them out. */
const COLORS = new Map([
  ["red", "#e5484d"],
  ["blue", "#3b82f6"],
  ["green", "#2fb463"],
  ["yellow", "#f5c62c"],
  ["purple", "#a05ce6"],
  ["orange", "#f5872b"],
  ["pink", "#f58bc2"],
  ["white", "#f4f4f2"],
  ["black", "#33363d"],
]);

/**
 * Each player's style. Shapes follow colour and not seat, so they do not change when a saved game
 * lists its players in another order. Once the shapes run out, players get numbers.
 * @param {string[]} colors By seat: a name, or six hex digits.
 * @returns {PlayerStyle[]}
 */
export function styles(colors) {
  const names = [...COLORS.keys()];
  /** @param {number} seat */
  const order = (seat) =>
    COLORS.has(colors[seat])
      ? names.indexOf(colors[seat])
      : names.length + parseInt(colors[seat], 16);
  const seats = [...colors.keys()].sort((a, b) => order(a) - order(b));
  return colors.map((color, seat) => {
    const rank = seats.indexOf(seat);
    const number = rank < SHAPES.length ? "" : String(rank + 1);
    return {
      color: COLORS.get(color) ?? `#${color}`,
      shape: SHAPES[rank % SHAPES.length],
      number,
    };
  });
}

/** @param {number} seats The number of players in a newly dealt game. */
export const dealtStyles = (seats) => styles([...COLORS.keys()].slice(0, seats));

/** @param {PlayerStyle} style */
export function avatarArt({ color, shape, number }) {
  const eyes = [-6, 6].flatMap((cx) => [
    svg("circle", { class: "avatar-eye", cx, cy: 0, r: 4.8 }),
    svg("circle", { class: "avatar-pupil", cx, cy: 0.8, r: 2.3 }),
  ]);
  return svg(
    "g",
    { class: "avatar-art", "--player": color },
    svg("path", { class: "avatar-shadow", d: shape, transform: "translate(0 4)" }),
    svg("path", { class: "avatar-rim", d: shape }),
    svg("path", { class: "avatar-body", d: shape }),
    ...(number ? [svg("text", { class: "avatar-number", y: 7 }, number)] : eyes),
  );
}

/**
 * An avatar to set in a line of text.
 * @param {PlayerStyle} style
 */
export function avatarIcon(style) {
  const properties = { class: "avatar-icon", viewBox: "-30 -30 60 60", "aria-hidden": "true" };
  return svg("svg", properties, avatarArt(style));
}

/**
 * A house, which shows around an avatar that stands in it.
 * @param {PlayerStyle} style
 */
export function homeArt({ color, shape }) {
  return svg(
    "g",
    { class: "home", "--player": color },
    svg("path", { class: "home-house", d: "M0-48 40-15H28V28H-28V-15H-40z" }),
    svg("path", { class: "home-emblem", d: shape, transform: "translate(0 1) scale(.58)" }),
  );
}

/**
 * A ring, and a flag in one of the corners that hold no gem.
 * @param {PlayerStyle} style
 * @param {number} earlier How many other goals are on this tile.
 */
export function goalArt({ color, shape }, earlier) {
  const flag = svg(
    "g",
    { transform: `translate(${18 - 44 * (earlier % 2)} ${-20 + 22 * Math.floor(earlier / 2)})` },
    svg("path", { class: "goal-flag", d: "M0 14V-32H36l-7 13 7 13H0" }),
    svg("path", { class: "goal-emblem", d: shape, transform: "translate(14 -19) scale(.36)" }),
  );
  return svg(
    "g",
    { class: "goal", "--player": color },
    svg("circle", { class: "goal-halo", r: 33 - 7 * (earlier % 3) }),
    svg("circle", { class: "goal-ring", r: 33 - 7 * (earlier % 3) }),
    flag,
  );
}
