/** @file Passing word of something that failed. */

import { iconButton } from "./controls.js";
import { h } from "./dom.js";

const SHOWN_MS = 12_000;

/** @param {string} message */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const dismiss = () => element.remove();
  const element = h(
    "div",
    { class: "toast", role: "alert" },
    h("span", {}, message),
    iconButton("close", "Dismiss", dismiss),
  );
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(dismiss, SHOWN_MS);
}
