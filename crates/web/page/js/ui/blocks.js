/** @file The blocks that views are built from. */

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {(...sections: Child[]) => HTMLElement} A view of one column. */
export const sheet = (...sections) => h("div", { class: "stack sheet" }, ...sections);

/** @type {(classes: string, ...children: Child[]) => HTMLElement} */
export const card = (classes, ...children) =>
  h("section", { class: `card ${classes}` }, ...children);

/** @type {(...buttons: Child[]) => HTMLElement} */
export const buttonRow = (...buttons) => h("div", { class: "wrap button-row" }, ...buttons);

/** @type {(...text: Child[]) => HTMLElement} */
export const muted = (...text) => h("p", { class: "muted" }, ...text);

/** @type {(text: string) => HTMLElement} */
export const warning = (text) => h("p", { class: "warning", role: "note" }, text);

/** @type {(heading: string, text: string, ...more: Child[]) => HTMLElement} A view that is only a message. */
export function notice(heading, text, ...more) {
  const logo = h("img", { src: "logo.svg", alt: "", width: 56, height: 56 });
  return h("section", { class: "stack notice" }, logo, h("h1", {}, heading), muted(text), ...more);
}

/** @type {(path: string) => HTMLElement} A path that loses its folders first if it is cut off. */
export const clippedPath = (path) =>
  h("span", { class: "clipped path", title: path }, h("bdi", {}, path));
