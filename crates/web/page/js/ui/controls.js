/** @file Buttons, fields and key legends. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child, Properties } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {[value: string | number, label: string]} Option */

/**
 * @param {IconName} picture
 * @param {string} label
 * @param {() => void} onclick
 * @param {Properties} [properties]
 */
export function button(picture, label, onclick, properties) {
  const all = { class: "button", type: "button", onclick, ...properties };
  return h("button", all, icon(picture), label);
}

/**
 * @param {IconName} picture
 * @param {string} label For the tooltip and for screen readers.
 * @param {() => void} onclick
 */
export function iconButton(picture, label, onclick) {
  return button(picture, "", onclick, { class: "icon-button", title: label, "aria-label": label });
}

/**
 * @param {Child} label
 * @param {Element} control
 */
export function field(label, control) {
  return h("label", { class: "stack field" }, h("span", {}, label), control);
}

/**
 * @param {Option[]} options
 * @param {string | number} chosen
 * @param {Properties} [properties]
 */
export function select(options, chosen, properties) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label),
  );
  return h("select", properties, ...items);
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function numberInput(value, min, max) {
  return h("input", { type: "number", value, min, max, required: true });
}

/**
 * Wraps an action that leaves the view, so that a double click runs it once. It can be tried again
 * if it fails.
 * @param {() => Promise<void>} action
 */
export function once(action) {
  let hasBegun = false;
  return async () => {
    if (hasBegun) return;
    hasBegun = true;
    await action().catch((error) => {
      hasBegun = false;
      throw error;
    });
  };
}

/**
 * @param {string} className
 * @param {() => Promise<void>} submit Leaves the view.
 * @param {...Child} children
 */
export function form(className, submit, ...children) {
  const submitOnce = once(submit);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submitOnce();
  };
  return h("form", { class: className, onsubmit }, ...children);
}

/** @param {[keys: string[], meaning: string][]} entries */
export function keyLegend(entries) {
  const items = entries.map(([keys, meaning]) =>
    h("li", { class: "row" }, ...keys.map((key) => h("kbd", {}, key)), meaning),
  );
  return h("ul", { class: "wrap muted key-legend", "aria-label": "Keys" }, ...items);
}
