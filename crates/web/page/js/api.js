/** @file Every request that the page makes. */

import { create, download, notify, request } from "./request.js";

/** @import * as T from "./types.js" */

/** @type {(values: object) => URLSearchParams} */
const query = (values) => new URLSearchParams(Object.entries(values));

/** @type {() => Promise<T.Lobby>} */
export const lobby = () => request("lobby");

export const labyrinth = {
  /** @type {(game: T.NewGame) => Promise<string>} */
  start: (game) => create("labyrinth", game),

  /** @type {(source: string) => Promise<T.Log>} */
  log: (source) => request(`labyrinth/${source}`),

  /**
   * Long-polls for a log newer than `version`, and returns it without its first `steps`.
   * @type {(source: string, steps: number, version: number) => Promise<T.Log>}
   */
  poll: (source, steps, version) => request(`labyrinth/${source}?${query({ steps, version })}`),

  /** @type {(source: string, frame: number) => Promise<T.Frame>} */
  frame: (source, frame) => request(`labyrinth/${source}/frames/${frame}`),

  /** @type {(source: string, frame: number) => Promise<void>} */
  save: (source, frame) =>
    download(`labyrinth/${source}/frames/${frame}/state`, `labyrinth-turn-${frame}.json`),

  /** @type {(source: string, frame: number, slide: T.Slide, rotation: number) => Promise<T.Preview>} */
  preview: (source, frame, [index, direction], rotation) =>
    request(`labyrinth/${source}/frames/${frame}/preview?${query({ index, direction, rotation })}`),

  /** @type {(source: string, frame: number) => Promise<T.Choice | null>} */
  hint: (source, frame) => request(`labyrinth/${source}/frames/${frame}/hint`),

  /** @type {(source: string) => Promise<T.StepAnalysis[]>} */
  analysis: (source) => request(`labyrinth/${source}/analysis`),

  /** @type {(source: string, frame: number, decision: T.Decision) => Promise<T.Frame>} */
  alternative: (source, frame, decision) =>
    request(`labyrinth/${source}/frames/${frame}/alternative`, decision),

  /** @type {(source: string, frame: number, decision: T.Decision) => Promise<void>} */
  play: (source, frame, decision) => request(`labyrinth/${source}/frames/${frame}`, decision),
};

export const mouse = {
  /** @type {(maze: T.MazeChoice) => Promise<string>} */
  start: (maze) => create("mouse", maze),

  /** @type {(source: string) => Promise<T.PlayerView>} */
  view: (source) => request(`mouse/${source}`),

  /** @type {(source: string, actions: number, key: T.Key) => Promise<T.PlayerView>} */
  press: (source, actions, key) => request(`mouse/${source}/actions/${actions}`, key),

  /** @type {(source: string) => Promise<T.RunReplay>} */
  replay: (source) => request(`mouse/${source}/replay`),

  /**
   * The run of a house explorer from the same start.
   * @type {(source: string, house: string) => Promise<T.RunReplay>}
   */
  houseReplay: (source, house) => request(`mouse/${source}/replay?${query({ house })}`),

  /** @type {(source: string) => Promise<T.Rivals>} */
  rivals: (source) => request(`mouse/${source}/rivals`),
};

export const workbench = {
  /** @type {(maze: T.MazeChoice) => Promise<number>} */
  open: (maze) => create("workbenches", maze),

  /** @type {(id: string) => Promise<T.WorkbenchView>} */
  view: (id) => request(`workbenches/${id}`),

  /** @type {(id: string, edit: T.Edit) => Promise<T.WorkbenchView>} */
  edit: (id, edit) => create(`workbenches/${id}`, edit),

  /** @type {(id: string, format: string, name: string) => Promise<void>} */
  save: (id, format, name) => download(`workbenches/${id}/file/${format}`, name),

  /** @type {(id: string, run: T.NewBotRun) => Promise<string>} */
  start: (id, run) => create(`workbenches/${id}/runs`, run),

  /** @type {(source: string, advance: T.Advance) => Promise<T.RunReplay>} */
  advance: (source, advance) => request(`mouse/${source}/advance`, advance),

  /** @type {(source: string) => Promise<void>} */
  reset: (source) => create(`mouse/${source}/reset`, null),

  /** @type {(source: string) => void} */
  stop: (source) => notify(`mouse/${source}/stop`),
};

export const files = {
  /** @type {(file: File) => Promise<T.Description>} */
  upload: (file) => create(`files?${query({ name: file.name })}`, file),

  /** @type {(id: number) => Promise<T.Description>} */
  describe: (id) => request(`files/${id}`),

  /** @type {<Row>(id: number, paging: T.Paging) => Promise<T.Rows<Row>>} */
  rows: (id, paging) => request(`files/${id}/rows?${query(paging)}`),

  /**
   * Analyses some more of a record's games, and reports on all so far.
   * @type {(id: number) => Promise<T.RecordLosses>}
   */
  losses: (id) => request(`files/${id}/losses`, null),

  /** @type {<Figures>(id: number) => Promise<Figures>} */
  figures: (id) => request(`files/${id}/figures`),
};
