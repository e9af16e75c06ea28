/** @file Line icons, each one path on a 24 by 24 grid. */

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bulb: "M9.5 18h5M10.5 21h3M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M12 5v14M6 13l6 6 6-6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  first: "M6 5v14M18 5l-7 7 7 7",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  gem: "M7 4h10l4.5 6L12 21 2.5 10zM2.5 10h19M9 10l3 11 3-11",
  last: "M18 5v14M6 5l7 7-7 7",
  left: "M19 12H5M11 6l-6 6 6 6",
  minus: "M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  next: "M9 5l7 7-7 7",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5v15L19.5 12z",
  plus: "M5 12h14M12 5v14",
  right: "M5 12h14M13 6l6 6-6 6",
  rotateLeft: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  rotateRight: "M20 4v5h-5M19.5 9A8 8 0 1 0 19.5 15",
  save: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  trophy:
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 4 1.5 5.5 4 5.5M17 6h3.5c0 4-1.5 5.5-4 5.5M12 15v5M8 20h8",
  turnLeft: "M9 4L4 9l5 5M4 9h9a5 5 0 0 1 5 5v6",
  turnRight: "M15 4l5 5-5 5M20 9h-9a5 5 0 0 0-5 5v6",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const properties = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", properties, svg("path", { d: PATHS[name] }));
}
