/** @file Every request that the league's page makes, and the token that it keeps. */

import { ApiError, request } from "../request.js";
import { saveFile } from "../ui/save.js";

/** @import * as T from "../types.js" */

export const POLL_MS = 2000;
const TOKEN = "league-token";

export const token = {
  get: () => localStorage.getItem(TOKEN),
  /** @param {string} value */
  set: (value) => localStorage.setItem(TOKEN, value),
  forget: () => localStorage.removeItem(TOKEN),
};

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
async function asOwner(path, options) {
  const headers = { authorization: `Bearer ${token.get()}` };
  const response = await fetch(`/api/league/${path}`, { ...options, headers });
  if (response.status === 401) token.forget();
  if (!response.ok) throw new ApiError(response.status, await response.text());
  return response;
}

export const league = {
  /** @type {() => Promise<T.LeagueHome>} */
  home: () => request("league"),

  /** @type {(id: string) => Promise<T.Profile>} */
  profile: (id) => request(`league/entrants/${id}`),

  /** @type {(id: string, before?: number) => Promise<T.LeagueGame[]>} */
  games: (id, before) => request(`league/entrants/${id}/games${before ? `?before=${before}` : ""}`),
};

export const owner = {
  /** @type {() => Promise<T.LeagueOwner>} */
  read: async () => (await asOwner("me")).json(),

  /** @type {(file: File) => Promise<T.AcceptedUpload>} */
  upload: async (file) => {
    const path = `me/uploads/${encodeURIComponent(file.name)}`;
    return (await asOwner(path, { method: "PUT", body: file })).json();
  },

  /** @type {() => Promise<string>} */
  replaceToken: async () => (await asOwner("me/token", { method: "POST" })).json(),

  /** @param {string} path Of a version's code, or of a game's record. */
  async download(path) {
    const response = await asOwner(path);
    const name = response.headers.get("content-disposition")?.split('"')[1];
    saveFile(await response.blob(), name);
  },
};
