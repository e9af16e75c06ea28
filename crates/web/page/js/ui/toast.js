/** @file A short-lived error message. */

import { iconButton } from "./controls.js";
import { h } from "./dom.js";

const SHOWN_MS = 12_000;

export function dismissToast() {
  document.querySelector(".toast")?.remove();
}

/** @param {string} message */
export function toast(message) {
  dismissToast();
  const dismiss = () => element.remove();
  const element = h(
    "div",
    { class: "row toast", role: "alert" },
    h("span", {}, message),
    iconButton("close", "Dismiss", dismiss),
  );
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(dismiss, SHOWN_MS);
}
