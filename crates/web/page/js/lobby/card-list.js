/** @file Lists of games and files to open. */

import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { ListedGame } from "../types.js" */

/** @type {(title: string, items: Element[]) => Element} */
export const cardList = (title, items) =>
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
    { class: "card", href: `#/${path}` },
    icon(picture),
    h("div", {}, h("strong", { title }, title), h("small", { class: "muted" }, detail)),
    badge && h("span", { class: "badge" }, badge),
  );
  return h("li", {}, link);
}

/** @type {(game: ListedGame, liveBadge: string) => Element} */
export const gameItem = ({ source, names, turns, live }, liveBadge) =>
  item(
    `labyrinth/${source}`,
    "gem",
    names.join(" vs "),
    `Labyrinth · ${count(turns, "turn")}`,
    live && liveBadge,
  );
