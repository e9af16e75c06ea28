/** @file Keyboard shortcuts. */

const PRESSABLE = "a, button, summary, input[type=checkbox], input[type=radio]";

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
  const takers = ["dialog", "form select", "input[type=number]"];
  // Letters go to the shortcuts, or a closed list would jump to a matching option.
  if (!/^\S$/.test(key)) takers.push("select");
  if (key === "Enter" || key === " ") takers.push(PRESSABLE);
  if (key.startsWith("Arrow")) takers.push(".speed input, input[type=radio]");
  return target.closest(takers.join()) !== null;
}

/**
 * Moves the focus to `main` after a control is used by pointer, so that the control does not
 * swallow keyboard shortcuts. Forms keep their focus.
 * @param {HTMLElement} main
 */
export function keepShortcutsAfterClicks(main) {
  let isByPointer = false;
  /** @param {{ type: string, key?: string }} event */
  const setDevice = ({ type, key }) => {
    if (key !== "Escape") isByPointer = type === "pointerdown";
  };
  /** @param {string} controls */
  const release = (controls) => () => {
    const control = document.activeElement;
    if (isByPointer && control?.matches(controls) && !control.closest("form"))
      main.focus({ preventScroll: true });
  };
  addEventListener("pointerdown", setDevice, true);
  addEventListener("keydown", setDevice, true);
  addEventListener("click", release(`${PRESSABLE}, input[type=range]`));
  // Closing a list with Escape fires no `change` event.
  addEventListener("keyup", ({ key }) => key === "Escape" && release("select")());
  addEventListener("change", release("select, input[type=range]"));
}
