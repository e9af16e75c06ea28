/** @file Keeping a part of the page in step with data that is polled. */

import { fill } from "./dom.js";

/**
 * Makes a function that fills `element` with what `draw` makes of its data, unless that is on show
 * already. A link keeps the focus.
 * @template Data
 * @param {Element} element
 * @param {(data: Data) => import("./dom.js").Child[]} draw
 * @returns {(data: Data) => void}
 */
export function redrawOnChange(element, draw) {
  let shown = "";
  return (data) => {
    const latest = JSON.stringify(data);
    if (latest === shown) return;
    shown = latest;
    const href = element.querySelector(":focus")?.getAttribute("href");
    const links = fill(element, ...draw(data)).querySelectorAll("a");
    [...links].find((link) => link.hash === href)?.focus({ preventScroll: true });
  };
}
