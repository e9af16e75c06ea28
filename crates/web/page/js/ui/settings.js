/** @file Form settings that the browser keeps between visits. */

/**
 * @template {object} Settings
 * @param {string} name
 * @param {Settings} defaults
 * @returns {Settings}
 */
export function loadSettings(name, defaults) {
  return { ...defaults, ...JSON.parse(localStorage.getItem(name) ?? "{}") };
}

/** @type {(name: string, settings: object) => void} */
export const saveSettings = (name, settings) =>
  localStorage.setItem(name, JSON.stringify(settings));
