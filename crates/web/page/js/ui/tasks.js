/** @file Waiting, polling, and running tasks one at a time. */

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Wraps `draw` so that it never overlaps itself. Calls made while it runs are served by one more
 * run, which is all that is needed to catch up with the latest state.
 * @param {() => Promise<void>} draw
 */
export function coalesce(draw) {
  /** @type {Promise<void> | null} */
  let running = null;
  let stale = false;
  const drain = async () => {
    try {
      while (stale) {
        stale = false;
        await draw();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    stale = true;
    running ??= drain();
    return running;
  };
}

/**
 * Makes a function that runs each task after the one before has ended, however that went.
 * @returns {(task: () => unknown) => Promise<void>}
 */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return async (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    await result;
  };
}

/**
 * Resolves once this tab is on show. Hidden tabs do not poll, since a browser shares six
 * connections among all of them.
 */
export async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/**
 * Calls `poll` after each pause of `milliseconds`, until `signal` aborts or it returns false.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {() => Promise<boolean | void>} poll
 */
export async function every(milliseconds, signal, poll) {
  do await sleep(milliseconds).then(untilVisible);
  while (!signal.aborted && (await poll()) !== false);
}
