/** @file The league's page. */

import { labyrinthView } from "../labyrinth/view.js";
import { replayView } from "../mouse/replay.js";
import { startRouter } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { entrantView } from "./entrant.js";
import { leaderboardView } from "./leaderboard.js";
import { ownerView } from "./owner.js";

document.body.toggleAttribute("data-league");
fill(
  /** @type {Element} */ (document.querySelector("nav")),
  h("a", { href: "#/", "data-section": "leaderboard" }, "Leaderboard"),
  h("a", { href: "#/me", "data-section": "me" }, "My bot"),
);
startRouter(
  new Map([
    ["", leaderboardView],
    ["entrant", entrantView],
    ["me", ownerView],
    ["labyrinth", labyrinthView],
    ["run", replayView],
  ]),
);
