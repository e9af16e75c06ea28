/** @file A part of the page that is kept in step with the server by polling. */

import { showOffline } from "./request.js";
import { fill, h } from "./ui/dom.js";
import { every } from "./ui/tasks.js";

/**
 * Shows what `draw` makes of what `load` gives. `run` loads it again after each pause of
 * `milliseconds`, and redraws it if it has changed. A link keeps the focus.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => import("./ui/dom.js").Child[]} draw
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function polled(load, draw, milliseconds, signal) {
  const element = h("div", { class: "stack polled" });
  let shown = "";

  async function refresh() {
    const data = await load();
    const latest = JSON.stringify(data);
    if (latest === shown) return;
    shown = latest;
    const href = element.querySelector(":focus")?.getAttribute("href");
    const links = fill(element, ...draw(data)).querySelectorAll("a");
    [...links].find((link) => link.hash === href)?.focus({ preventScroll: true });
  }

  /** @param {import("./request.js").ApiError} error A proxy sends one while a league restarts. */
  function onError(error) {
    if (error.isRestart) throw error;
    showOffline(!signal.aborted);
  }
  await refresh();
  return {
    element,
    refresh,
    run: () => every(milliseconds, signal, () => refresh().catch(onError)),
  };
}
