/**
 * @file The entrant's token. Each tab has its own, so that two entrants can share a browser. A new
 * tab starts with the token of the link that was opened last.
 */

const KEY = "league-token";
const tabs = new BroadcastChannel(KEY);

sessionStorage.setItem(KEY, sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "");

/** @type {(storage: Storage, old: string, value: string) => void} */
function swap(storage, old, value) {
  if (storage.getItem(KEY) === old) storage.setItem(KEY, value);
}
tabs.onmessage = ({ data }) => swap(sessionStorage, data.old, data.value);

export const token = {
  /** The token, or an empty string if nobody is signed in. */
  get: () => sessionStorage.getItem(KEY) ?? "",

  /** @param {string} value */
  signIn(value) {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, value);
  },

  /**
   * Replaces the token `old` with `value` in every tab that has it.
   * @param {string} old
   * @param {string} value
   */
  replace(old, value) {
    for (const storage of [sessionStorage, localStorage]) swap(storage, old, value);
    tabs.postMessage({ old, value });
  },
};
