/** @file Lists of games and files to open. */

import { clippedPath } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { count, list } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { ListedGame } from "../types.js" */

export const POLL_MS = 700;

/** @type {(title: string, items: Element[]) => Element | false} */
export const cardList = (title, items) =>
  items.length > 0 &&
  h("section", { class: "card-list" }, h("h2", {}, title), h("ul", {}, ...items));

/**
 * @param {string} path
 * @param {import("../ui/icons.js").IconName} picture
 * @param {string} title
 * @param {string} detail
 * @param {string | false} [badge]
 */
export function item(path, picture, title, detail, badge) {
  const link = h(
    "a",
    { class: "card row", href: `#/${path}` },
    icon(picture),
    h(
      "div",
      {},
      h("strong", { class: "clipped", title }, picture === "gem" ? title : clippedPath(title)),
      h("small", { class: "muted" }, detail),
    ),
    badge && h("span", { class: "badge live" }, badge),
  );
  return h("li", {}, link);
}

/** @type {(game: ListedGame, liveBadge: string) => Element} */
export function gameItem({ source, names, rows, columns, turns, live, winners }, liveBadge) {
  const facts = ["Labyrinth", `${rows}×${columns}`, count(turns, "turn")];
  if (winners) facts.push(`${list(winners.map((seat) => names[seat])) || "nobody"} won`);
  else if (!live) facts.push("abandoned");
  return item(
    `labyrinth/${source}`,
    "gem",
    names.join(" vs "),
    facts.join(" · "),
    live && liveBadge,
  );
}
