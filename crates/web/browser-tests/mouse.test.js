import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, MARKUP, maze, open, recordResponses, serve, write } from "./harness.js";

/** Only the south-west corner can be a start. */
write(
  "small.txt",
  "________\n|X    X|\n| X    |\n|    X |\n|X     |\n|  X   |\n|     X|\n========\n",
);

const seenSquares = ({ seen }) =>
  seen.rows.slice(1, -1).flatMap((row) => row.slice(1, -1).match(/[ X]/g) ?? []).length;
const records = (name) =>
  readFileSync(join(folder, name), "utf8")
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

test("a whole game is won by keyboard, and no unseen square reaches the page", async (t) => {
  const server = await serve(t, "web small.txt");
  const page = await open(t, server.origin);
  const replies = recordResponses(page);
  const lastView = async () => (await replies()).findLast((reply) => reply?.seen);
  await page.goto(server.url);
  await page.shows(".move-count", "0moves");
  const start = await lastView();
  assert(seenSquares(start) <= 2);

  const turns = ((6 - start.position.bearing) / 2) % 4;
  await page.press(..."6".repeat(turns), "8");
  await page.shows(".steering", "The way is blocked");
  await page.press("ArrowLeft", "4", "ArrowUp", "8");
  await page.shows(".move-count", `${turns + 4}moves`);
  await page.reload();
  await page.shows(".steering", "Facing east");
  assert.equal(seenSquares(await lastView()), start.position.bearing === 0 ? 5 : 4);
  assert.equal((await fetch(`${server.origin}/api/mouse/run-1/replay`)).status, 409);

  await page.press(..."8488");
  await page.shows(".result", `You won in ${turns + 8} moves`);
  await page.getByRole("link", { name: "Race a bot" }).click();
  await page.shows("h1", "You vs scout");
});

test("a wall maze from the lobby can be given up", async (t) => {
  const page = await open(t, (await serve(t, "web")).url);
  await page.getByRole("combobox", { name: "Maze" }).selectOption({ label: "Contest" });
  await page.getByLabel("Side").fill("16");
  await page.button("Enter the maze").click();
  await page.shows(".about", "16×16 · contest");
  await page.button("Right").click();
  await page.press("x");
  await page.shows(".result", "You lost after 1 move");
});

test("a point of the plot opens its run, which can be put beside another", async (t) => {
  maze("mouse run small.txt --bot flood-fill --bot depth-first --seed 1 --out runs.jsonl");
  const page = await open(t, (await serve(t, "web runs.jsonl")).url);
  await page.shows(".plot .series");
  await page.getByLabel("Plot flood-fill").uncheck();
  await page.locator(".plot").focus();
  await page.press("ArrowRight");
  const { x, y, width, height } = await page.locator(".plot-cursor").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);

  await page.shows("h1", "depth-first");
  const runs = records("runs.jsonl");
  const run = runs[page.url().match(/file-1-(\d+)/)[1]];
  assert.equal(run.shortest, Math.min(...runs.map(({ shortest }) => shortest)));
  await page.shows(".pane", `Solved in ${run.moves} moves`);

  const drawn = (part) => page.locator(`.pane:last-child ${part}`).getAttribute("d");
  await page.press("Home");
  await page.shows(".pane-moves", /^0 moves/);
  const fog = await drawn(".maze-fog");
  await page.press("End");
  await page.shows(".pane:last-child .maze-trail[d^=M]");
  assert((await drawn(".maze-fog")).length < fog.length);
  await page.getByLabel("Visits").uncheck();
  assert(await page.locator(".maze-heat").isHidden());

  const rival = runs.find(({ bot, start }) => bot === "flood-fill" && start === run.start);
  await page.getByLabel("Side by side with").selectOption({ label: "flood-fill" });
  await page.shows("h1", "depth-first vs flood-fill");
  await page.shows(".pane:last-child .pane-moves", `${rival.moves} moves`);
});

test("what an mms bot drew, and its standard error, are shown as text", async (t) => {
  const drawing = "echo 'setText 0 0 <b>x'; echo setColor 0 0 r; echo setWall 0 0 n";
  const turn = "echo turnRight; read ack";
  write("artist.sh", `${turn}; ${drawing}; ${turn}\ncat >&2 <<'END'\n${MARKUP}\nEND\nexit 1\n`);
  maze([
    "mouse",
    "run",
    "small.txt",
    "--bot",
    "artist=sh artist.sh",
    "--timeout",
    "170",
    "--out",
    "drawn.jsonl",
  ]);
  const server = await serve(t, "web drawn.jsonl");
  const page = await open(t, `${server.origin}/#/run/file-1-0`);
  await page.shows(".maze-marks text", "<b>x");
  await page.shows("pre", MARKUP);
  assert.equal(await page.locator(".marks-color").count(), 1);
  assert.equal(await page.locator(".marks-walls").count(), 2);
  await page.press("Home");
  await page.locator(".maze-marks text").waitFor({ state: "detached" });
});
