/** @file The league's page. */

import { labyrinthView } from "../labyrinth/view.js";
import { replayView } from "../mouse/replay.js";
import { sendToken } from "../request.js";
import { startRouter } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { entrantView } from "./entrant.js";
import { leaderboardView } from "./leaderboard.js";
import { ownerView } from "./owner.js";
import { rulesView } from "./rules.js";
import { token } from "./token.js";

document.body.toggleAttribute("data-league");
fill(
  /** @type {Element} */ (document.querySelector("nav")),
  h("a", { href: "#/", "data-section": "leaderboard" }, "Leaderboard"),
  h("a", { href: "#/rules", "data-section": "rules" }, "Rules"),
  h("a", { href: "#/me", "data-section": "me" }, "My bot"),
);
sendToken(token.get);
startRouter(
  new Map([
    ["", leaderboardView],
    ["entrant", entrantView],
    ["rules", rulesView],
    ["me", ownerView],
    ["labyrinth", labyrinthView],
    ["run", replayView],
  ]),
);
