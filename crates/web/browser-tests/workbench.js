/** Set-up for the tests of the workbench and of its editor. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ANIMATED, folder, open, openField, serve, write } from "./harness.js";

write("field.txt", openField(8));
write("blocks.txt", `________\n${"|      |\n".repeat(6)}========\n`);
export const STARTER = `python3 ${new URL("../../../bots/mouse/starter.py", import.meta.url).pathname}`;

export const read = (name) => readFileSync(join(folder, name), "utf8");

/** Opens the workbench on `file`, with `command` as the bot `mine`. */
export async function workbench(t, command, file = "field.txt", options = ANIMATED) {
  const server = await serve(t, ["web", file, "--bot", `mine=${command}`, "--timeout", "170"]);
  const page = await open(t, server.url, options);
  await page.button("Run a bot, or edit").click();
  await page.shows(".pane");
  return { server, page };
}

/** Where a point of a maze of `side` cells is on the screen. `x` and `y` are in cells. */
export function onScreen(page, side, x, y) {
  return page
    .locator(".maze-floor")
    .boundingBox()
    .then((box) => [box.x + (box.width * x) / side, box.y + box.height * (1 - y / side)]);
}
