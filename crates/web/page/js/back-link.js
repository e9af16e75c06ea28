/** @file The link from a game or a run back to the list that it was opened from. */

import { files } from "./api.js";
import { clippedPath } from "./ui/blocks.js";
import { h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";

/** @type {Map<number | "league", string>} The address of each file's list, or of a league's, with its order and page. */
export const lastListed = new Map();

/** @param {string} source */
export async function backLink(source) {
  if ("league" in document.body.dataset) {
    const list = lastListed.get("league");
    return h(
      "div",
      { class: "row back-links" },
      link("#/", "League"),
      list && link(list, "Back to the list"),
    );
  }
  const [kind, id] = source.split("-");
  if (kind === "live") return link("#/watch", "Live games");
  if (kind !== "file") return link("#/", "Lobby");
  const file = await files.describe(Number(id));
  return link(
    file.kind === "state" ? "#/watch" : (lastListed.get(file.id) ?? `#/files/${id}`),
    file.name,
  );
}

/** @type {(href: string, label: string) => Element} */
const link = (href, label) =>
  h("a", { class: "row back-link", href, title: label }, icon("back"), clippedPath(label));
