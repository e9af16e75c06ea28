/** @file The local page. */

import { acceptDroppedFiles } from "./files/open.js";
import { fileView } from "./files/view.js";
import { labyrinthView } from "./labyrinth/view.js";
import { playView } from "./lobby/play.js";
import { liveView, watchView } from "./lobby/watch.js";
import { playRunView } from "./mouse/play.js";
import { replayView } from "./mouse/replay.js";
import { startRouter } from "./router.js";
import { workbenchView } from "./workbench/view.js";

acceptDroppedFiles();
startRouter(
  new Map([
    ["", playView],
    ["watch", watchView],
    ["live", liveView],
    ["files", fileView],
    ["labyrinth", labyrinthView],
    ["mouse", playRunView],
    ["run", replayView],
    ["workbench", workbenchView],
  ]),
);
