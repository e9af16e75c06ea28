/** @file A command or a link, with a button that copies it. */

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const CONFIRMED_MS = 3000;

/** @param {string} text */
export function copyable(text) {
  const shown = h("pre", {}, text);
  const copy = button("copy", "Copy", async () => {
    getSelection()?.selectAllChildren(shown);
    // A page that is served without TLS has no `navigator.clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else if (!document.execCommand("copy")) throw new Error("copy the selected text by hand");
    fill(copy, icon("check"), "Copied");
    setTimeout(() => fill(copy, icon("copy"), "Copy"), CONFIRMED_MS);
  });
  return h("div", { class: "row copyable" }, shown, copy);
}
