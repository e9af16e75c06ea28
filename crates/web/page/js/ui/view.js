/** @file What a view is, and moving between views. */

/**
 * @typedef {object} Visit
 * @property {string} id The part of the address after the view's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the user leaves.
 */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {"play" | "watch" | "leaderboard" | "rules" | "me"} section
 * @property {Element} content
 * @property {() => Promise<void> | void} [run] Called once the content is on screen. If it
 *   fails, its error replaces the content.
 */

/** @typedef {(visit: Visit) => Promise<Page>} View */

/** @param {string} path Where to go. If it is the current view, that is reloaded. */
export function go(path) {
  if (location.hash === `#/${path}`) dispatchEvent(new Event("hashchange"));
  else location.hash = `#/${path}`;
}

/**
 * Goes to `path` in place of this entry of the browser's history.
 * @param {string} path
 */
export function redirect(path) {
  location.replace(`#/${path}`);
}

/**
 * A placeholder page that redirects to `path`.
 * @param {string} path
 * @returns {Page}
 */
export function forward(path) {
  const content = document.createElement("div");
  return { title: "Opening", section: "watch", content, run: () => redirect(path) };
}

/**
 * Keeps `values` in the address, so that a reload or Back finds the view as it was left.
 * @param {Record<string, string | number | boolean | null>} values
 */
export function remember(values) {
  const [path, old] = location.hash.split("?");
  const query = new URLSearchParams(old);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else query.set(name, String(value));
  }
  history.replaceState(null, "", `${path}?${query}`);
}

/**
 * Shows this view afresh, with `changes` to the values in its address; `null` removes one.
 * @param {Record<string, string | null>} changes
 */
export function reload(changes) {
  remember(changes);
  dispatchEvent(new Event("hashchange"));
}
