/** @file Every request that the league's page makes. */

import { ApiError, request } from "../request.js";
import { saveFile } from "../ui/save.js";
import { token } from "./token.js";

/** @import * as T from "../types.js" */
/** @typedef {{ before?: number, losses: boolean, final: boolean }} Selection */

export const POLL_MS = 2000;

/** Settles when the latest request to replace the token does. */
let replacing = Promise.resolve();

/**
 * Sends a request with the entrant's token. Leaving the view does not abort it.
 * @type {(path: string, options?: RequestInit, secret?: string) => Promise<Response>}
 */
async function asOwner(path, options, secret = token.get()) {
  const headers = { authorization: `Bearer ${secret}` };
  const response = await fetch(`/api/league/${path}`, { ...options, headers });
  if (response.ok) return response;
  // The league's errors are plain text. Anything else is a proxy's error page.
  const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
  const cause = isOurs ? await response.text() : `the proxy gave status ${response.status}`;
  throw new ApiError(response.status, cause);
}

/** @type {(path: string) => Promise<any>} */
async function read(path) {
  const secret = token.get();
  const response = await asOwner(path).catch(async (error) => {
    // The token may have been replaced while the request was on its way.
    await replacing;
    if (secret === token.get()) throw error;
    return asOwner(path);
  });
  return response.json();
}

export const league = {
  /** @type {() => Promise<T.LeagueHome>} */
  home: () => request("league"),

  /** @type {(id: number | string) => Promise<T.Profile>} */
  profile: (id) => request(`league/entrants/${id}`),

  /** @type {(id: number, selection: Selection) => Promise<T.LeagueGame[]>} */
  games: (id, { before, losses, final }) =>
    request(
      `league/entrants/${id}/games?losses=${losses}&final=${final}${before ? `&before=${before}` : ""}`,
    ),
};

export const owner = {
  /** @type {(secret: string) => Promise<unknown>} Fails unless it is an entrant's token. */
  check: (secret) => asOwner("me/uploads?latest=0", {}, secret),

  /** @type {() => Promise<T.LeagueOwner>} */
  read: () => read("me"),

  /** @type {(latest: number) => Promise<T.LeagueUploads>} */
  uploads: (latest) => read(`me/uploads?latest=${latest}`),

  /** @type {(file: File) => Promise<unknown>} */
  upload: (file) =>
    asOwner(`me/uploads/${encodeURIComponent(file.name)}`, { method: "PUT", body: file }),

  /** @type {(version: number) => Promise<unknown>} */
  restore: (version) => asOwner(`me/versions/${version}`, { method: "POST" }),

  /** @type {(name: string) => Promise<string>} */
  setName: async (name) => (await asOwner("me/name", { method: "PUT", body: name })).json(),

  /** @type {() => Promise<string>} */
  replaceToken() {
    const old = token.get();
    const replaced = asOwner("me/token", { method: "POST" }).then(async (response) => {
      const value = await response.json();
      token.replace(old, value);
      return value;
    });
    replacing = replaced.catch(() => {});
    return replaced;
  },

  /** @param {string} path Of a version's code, or of a game's record. */
  async download(path) {
    const response = await asOwner(path);
    const name = response.headers.get("content-disposition")?.split('"')[1];
    saveFile(await response.blob(), name);
  },
};
