/** @file What bots wrote to standard error, up to the frame on show. */

import { fill, h } from "./dom.js";

/** @import { Output } from "../types.js" */
/** @import { Child } from "./dom.js" */

/** The most rows shown. The user steps back to see earlier ones. */
const SHOWN_ROWS = 200;
/** The most entries joined into those rows. Unbuffered output may have one for each word. */
const JOINED_ENTRIES = 5000;

/**
 * @param {string} title
 * @param {(entry: Output) => Child[]} label Says when, and by whom, an entry was written.
 */
export function outputPanel(title, label) {
  const list = h("ol", { tabindex: 0, "aria-label": title });
  const element = h("section", { class: "card output", hidden: true }, h("h2", {}, title), list);
  let shown = "";

  /**
   * @param {Output[]} entries In order of frame.
   * @param {number} frame
   */
  function show(entries, frame) {
    element.hidden = entries.length === 0;
    const end = entries.findLastIndex((entry) => entry.frame <= frame) + 1;
    const latest = `${end} ${entries[end - 1]?.frame === frame}`;
    if (latest === shown) return;
    shown = latest;
    const rows = joined(entries.slice(Math.max(0, end - JOINED_ENTRIES), end))
      .slice(-SHOWN_ROWS)
      .map((entry) =>
        h(
          "li",
          { "aria-current": entry.frame === frame && "step" },
          h("span", {}, ...label(entry)),
          h("pre", {}, entry.text.replace(/\n$/, "")),
        ),
      );
    fill(list, ...rows).scrollTop = list.scrollHeight;
  }
  return { element, show };
}

/**
 * Merges each entry into the one before if both are the same bot's, and they share a frame or the
 * earlier one ends in the middle of a line.
 * @param {Output[]} entries
 */
function joined(entries) {
  /** @type {Output[]} */
  const rows = [];
  let isCut = false;
  for (const entry of entries) {
    const last = rows.at(-1);
    const continues = last?.seat === entry.seat && (isCut || last.frame === entry.frame);
    if (continues) Object.assign(last, { frame: entry.frame, text: last.text + entry.text });
    else rows.push({ ...entry });
    isCut = !entry.text.endsWith("\n");
  }
  return rows;
}
