/** @file Every request that the page makes. */

/** @import * as T from "./types.js" */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch((error) => {
    if (options?.signal?.aborted) throw error;
    throw new Error("cannot reach maze; check that it is still running");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {string} path
 * @param {unknown} value
 */
function post(path, value) {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(value) });
}

/** @type {() => Promise<T.Lobby>} */
export const lobby = () => request("lobby");

export const labyrinth = {
  /** @type {(game: T.NewGame) => Promise<string>} */
  start: (game) => post("labyrinth", game),

  /** @type {(source: string) => Promise<T.Log>} */
  log: (source) => request(`labyrinth/${source}`),

  /**
   * The steps after frame `since`, once there are any.
   * @type {(source: string, since: number, signal: AbortSignal) => Promise<T.Log>}
   */
  poll: (source, since, signal) => request(`labyrinth/${source}?since=${since}`, { signal }),

  /** @type {(source: string, frame: number) => Promise<T.Frame>} */
  frame: (source, frame) => request(`labyrinth/${source}/frames/${frame}`),

  /** @type {(source: string, frame: number) => string} */
  stateUrl: (source, frame) => `/api/labyrinth/${source}/frames/${frame}/state`,

  /** @type {(source: string, slide: T.Slide, degrees: number) => Promise<T.Preview>} */
  preview: (source, [index, direction], degrees) =>
    request(`labyrinth/${source}/preview?index=${index}&direction=${direction}&degrees=${degrees}`),

  /** @type {(source: string) => Promise<T.Choice | null>} */
  hint: (source) => request(`labyrinth/${source}/hint`),

  /** @type {(source: string, frame: number, choice: T.Choice | null) => Promise<void>} */
  play: (source, frame, choice) => post(`labyrinth/${source}/frames/${frame}`, choice),
};

export const mouse = {
  /** @type {(run: T.NewRun) => Promise<string>} */
  start: (run) => post("mouse", run),

  /** @type {(source: string) => Promise<T.PlayerView>} */
  view: (source) => request(`mouse/${source}`),

  /** @type {(source: string, key: T.Key) => Promise<T.PlayerView>} */
  press: (source, key) => post(`mouse/${source}`, key),

  /** @type {(source: string) => Promise<T.RunReplay>} */
  replay: (source) => request(`mouse/${source}/replay`),

  /**
   * The run of a house explorer from the same start.
   * @type {(source: string, house: string) => Promise<T.RunReplay>}
   */
  houseReplay: (source, house) =>
    request(`mouse/${source}/replay?${new URLSearchParams({ house })}`),

  /** @type {(source: string) => Promise<T.Rivals>} */
  rivals: (source) => request(`mouse/${source}/rivals`),
};

export const files = {
  /** @type {(file: File) => Promise<T.Description>} */
  upload: (file) =>
    request(`files?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file }),

  /** @type {(id: number) => Promise<T.Description>} */
  describe: (id) => request(`files/${id}`),

  /** @type {<Row>(id: number, paging: T.Paging) => Promise<T.Rows<Row>>} */
  rows: (id, { sort, descending, page, bot }) => {
    const query = new URLSearchParams({ sort, bot });
    return request(`files/${id}/rows?${query}&descending=${descending}&page=${page}`);
  },

  /** @type {<Figures>(id: number) => Promise<Figures[]>} */
  bots: (id) => request(`files/${id}/bots`),

  /** @type {(id: number) => Promise<T.Series[]>} */
  plot: (id) => request(`files/${id}/plot`),
};
