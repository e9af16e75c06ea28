/** @file Sends requests, and waits out a lost connection. */

import { saveFile } from "./ui/save.js";
import { sleep } from "./ui/tasks.js";

const RETRY_MS = 500;

/** An error response from the server. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    // A 400 means that a value in the page's address did not parse, so hide the parser's text.
    super(status === 400 ? "there is nothing at this address" : message);
    this.status = status;
    this.isConflict = status === 409;
    // The secret in the page's path changes each time the local server starts.
    this.isRestart = status === 403 && location.pathname !== "/";
  }
}

let visit = new AbortController().signal;

let token = () => "";

/** @param {() => string} get Gives the token, if any, that each request is to bear. */
export function sendToken(get) {
  token = get;
}

/** @param {AbortSignal} signal Aborts the requests of the view that is about to be shown. */
export function beginVisit(signal) {
  visit = signal;
}

/**
 * `fetch` rejects with a TypeError when the network fails.
 * @param {string} path
 * @param {unknown} body None for a GET; a file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} signal
 */
async function send(path, body, signal) {
  const response = await fetch(`api/${path}`, {
    signal,
    headers: {
      "content-type": "application/json",
      ...(token() && { authorization: `Bearer ${token()}` }),
    },
    method: body === undefined ? "GET" : "POST",
    body: body instanceof File ? body : JSON.stringify(body),
  });
  showOffline(false);
  if (!response.ok) throw new ApiError(response.status, await response.text());
  return response;
}

/**
 * Sends a request that is safe to repeat, until the server answers it.
 * @param {string} path
 * @param {unknown} [body]
 * @param {"json" | "blob"} [type]
 * @returns {Promise<any>}
 */
export async function request(path, body, type = "json") {
  const signal = visit;
  for (let isRetry = false; ; isRetry = true) {
    try {
      // A long poll may not answer for a while, so a quick request shows that the server is back.
      if (isRetry) await send("lobby", undefined, signal);
      return await (await send(path, body, signal))[type]();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      showOffline(true);
      await sleep(RETRY_MS);
    }
  }
}

/**
 * Sends a request that is not safe to repeat.
 * @param {string} path
 * @param {unknown} body
 */
export async function create(path, body) {
  const response = await send(path, body, visit).catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    throw new Error("cannot reach maze; check that it is still running");
  });
  return response.json();
}

/**
 * Sends a request that outlives its view, and even the page. Its answer is ignored.
 * @param {string} path
 */
export function notify(path) {
  fetch(`api/${path}`, { method: "POST", keepalive: true }).catch(() => {});
}

/**
 * Saves the answer to a request as a file.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  saveFile(await request(path, undefined, "blob"), name);
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  document.querySelector(".offline")?.toggleAttribute("hidden", !isOffline);
}
