/** @file Cards that follow the league as it plays. */

import { showOffline } from "../request.js";
import { h } from "../ui/dom.js";
import { redrawOnChange } from "../ui/redraw.js";
import { every } from "../ui/tasks.js";

const REFRESH_MS = 2000;

/**
 * Shows what `draw` makes of what `load` gives. `run` keeps that up to date.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => import("../ui/dom.js").Child[]} draw
 * @param {AbortSignal} signal
 */
export async function live(load, draw, signal) {
  const element = h("div", { class: "league-live" });
  const show = redrawOnChange(element, draw);
  const refresh = () => load().then(show);
  // A proxy answers with an error while the league restarts.
  const poll = () => refresh().catch(() => showOffline(!signal.aborted));
  await refresh();
  return { element, refresh, run: () => every(REFRESH_MS, signal, poll) };
}
