/** @file Parts of the page that are kept in step with the server by polling. */

import { showOffline } from "./request.js";
import { fill, h } from "./ui/dom.js";
import { every } from "./ui/tasks.js";

/** @import { Child } from "./ui/dom.js" */

/**
 * An element that `show` redraws only when its data has changed. A focused link or labelled button
 * keeps the focus across a redraw.
 * @template Data
 * @param {(data: Data) => Child[]} draw
 */
export function redrawn(draw) {
  const element = h("div", { class: "stack polled" });
  /** @param {Element | null} control */
  const nameOf = (control) => control?.getAttribute("href") ?? control?.ariaLabel;
  let shown = "";

  /** @param {Data} data */
  function show(data) {
    const latest = JSON.stringify(data);
    if (latest === shown) return;
    shown = latest;
    const focused = nameOf(element.querySelector(":focus"));
    fill(element, ...draw(data));
    const controls = [...element.querySelectorAll("a"), ...element.querySelectorAll("button")];
    controls.find((it) => focused && nameOf(it) === focused)?.focus({ preventScroll: true });
  }
  return { element, show };
}

/**
 * Calls `refresh` after each pause of `milliseconds`. Fails if the resource is gone, and retries
 * after any other error, such as a proxy's while a league restarts.
 * @type {(refresh: () => Promise<void>, milliseconds: number, signal: AbortSignal) => Promise<void>}
 */
export const poll = (refresh, milliseconds, signal) =>
  every(milliseconds, signal, () =>
    refresh().catch((error) => {
      if ([401, 404, 410].includes(error.status)) throw error;
      showOffline(!signal.aborted);
    }),
  );

/**
 * Loads data and draws it. The returned `run` polls for changes and redraws.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child[]} draw
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function polled(load, draw, milliseconds, signal) {
  const { element, show } = redrawn(draw);
  const refresh = async () => show(await load());
  await refresh();
  return { element, refresh, run: () => poll(refresh, milliseconds, signal) };
}
