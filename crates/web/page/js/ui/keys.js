/** @file Keyboard shortcuts. */

/**
 * Binds keys, named as in `KeyboardEvent.key` with letters in lower case, until `signal` aborts.
 * A focused control keeps the keys that it uses itself.
 * @param {Record<string, (event: KeyboardEvent) => void>} bindings
 * @param {AbortSignal} signal
 */
export function bindKeys(bindings, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const action = bindings[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action(event);
  };
  addEventListener("keydown", listener, { signal });
}

/** @param {KeyboardEvent} event */
function isTaken({ target, key, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  const presses = key === "Enter" || key === " ";
  const takers = `dialog, select${presses ? ", input[type=checkbox], button, a" : ""}`;
  return target.closest(takers) !== null;
}
