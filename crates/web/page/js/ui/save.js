/** @file Saving a file. */

import { h } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string | undefined} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
