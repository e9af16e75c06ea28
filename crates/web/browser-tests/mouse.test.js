import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ANIMATED,
  folder,
  MARKUP,
  maze,
  mmsScript,
  open,
  openField,
  overflowing,
  recordResponses,
  serve,
  until,
  write,
} from "./harness.js";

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
  const page = await open(t, `${server.base}/`);
  const replies = recordResponses(page);
  const lastView = async () => (await replies()).findLast((reply) => reply?.seen);
  await page.goto(server.url);
  await page.shows("h1", "small.txt");
  await page.button("Enter the maze").click();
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
  assert.equal((await fetch(`${server.base}/api/mouse/run-1/replay`)).status, 409);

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

test("a point of the plot opens its run, which can be put beside another (Firefox too)", async (t) => {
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

  const drawn = (part) => page.locator(`.pane:last-of-type ${part}`).getAttribute("d");
  await page.press("Home");
  await page.shows(".pane-moves", /^0 moves/);
  const fog = await drawn(".maze-fog");
  await page.press("End");
  await page.shows(".pane:last-of-type .maze-trail[d^=M]");
  assert((await drawn(".maze-fog")).length < fog.length);
  await page.press("+", "+");
  await page.waitForURL(/speed=2/);
  await page.getByLabel("Visits").uncheck();
  assert(await page.locator(".maze-heat").isHidden());

  const rival = runs.find(({ bot, start }) => bot === "flood-fill" && start === run.start);
  await page.getByLabel("Side by side with").selectOption({ label: "flood-fill" });
  await page.shows("h1", "depth-first vs flood-fill");
  await page.shows(".pane:last-of-type .pane-moves", `${rival.moves} moves`);
  assert(!(await page.getByLabel("Visits").isChecked()));
  assert.equal(await page.getByLabel("Speed").inputValue(), "2");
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
  const page = await open(t, `${server.base}/#/run/file-1-0`);
  await page.shows(".maze-marks text", "<b>x");
  await page.shows(".failure pre", MARKUP);
  assert.equal(await page.locator(".marks-color").count(), 1);
  assert.equal(await page.locator(".marks-walls").count(), 2);
  await page.press("Home");
  await page.locator(".maze-marks text").waitFor({ state: "detached" });
});

write("field.txt", openField(8));

/** Records a bot that sends `commands` in the open field, and opens the page at its run. */
async function replayOf(t, name, commands, query, options) {
  write(`${name}.sh`, mmsScript(commands));
  maze([
    "mouse",
    "run",
    "field.txt",
    "--bot",
    `${name}=sh ${name}.sh`,
    "--until",
    "exit",
    "--timeout",
    "170",
    "--out",
    `${name}.jsonl`,
  ]);
  const server = await serve(t, `web ${name}.jsonl`);
  return open(t, `${server.base}/#/run/file-1-0?${query}`, options);
}

test("a long advance races a cell at a time, and both racers fit a phone", async (t) => {
  const phone = { ...ANIMATED, viewport: { width: 320, height: 640 } };
  const page = await replayOf(t, "dash", ["moveForward 7"], "rival=flood-fill&frame=3", phone);
  await page.shows(".pane:first-child .pane-moves", "3 moves");
  assert.match(await page.locator(".mouse").first().getAttribute("style"), /10px, 90px/);
  for (const drawing of await page.locator(".maze").all()) {
    const { y, height } = await drawing.boundingBox();
    assert(y + height < (await page.locator(".replay-controls").boundingBox()).y);
  }
  assert.deepEqual(await overflowing(page), []);
});

test("each step shows what the bot had drawn by then, forwards and backwards", async (t) => {
  const cells = Array.from({ length: 64 }, (_, cell) => `${cell % 8} ${cell >> 3}`);
  const steps = Array.from({ length: 150 }, (_, step) => step);
  const commands = steps.flatMap((step) => [
    ...cells.map((cell) => `setText ${cell} ${step}`),
    "turnLeft",
  ]);
  const page = await replayOf(t, "counter", commands, "frame=0");
  for (const step of [...steps, 140, 3]) {
    await page.getByLabel("Position").fill(String(step));
    await page.waitForFunction((text) => {
      const texts = [...document.querySelectorAll(".maze-marks text")];
      return texts.length === 64 && texts.every(({ textContent }) => textContent === text);
    }, String(step));
  }

  const [header, line] = readFileSync(join(folder, "counter.jsonl"), "utf8").split("\n");
  const run = JSON.parse(line);
  write(
    "cut.jsonl",
    `${header}\n${JSON.stringify({ ...run, trace: { ...run.trace, drawings_cut: 9 } })}\n`,
  );
  await page.goto(`${(await serve(t, "web cut.jsonl")).base}/#/run/file-1-0?frame=8`);
  await page.shows(".pane-moves", "8 moves");
  assert(await page.locator(".pane .warning").isHidden());
  await page.press("ArrowRight");
  await page.shows(".pane .warning", "This drawing may be old");

  // The first release named no program, and skipped drawings from 64 × 130 > 8,000 + 2 × 130 marks on.
  write(
    "first.jsonl",
    `${JSON.stringify({ ...JSON.parse(header), program: undefined })}\n${line}\n`,
  );
  const { base } = await serve(t, "web first.jsonl");
  assert.equal((await (await fetch(`${base}/api/mouse/file-1-0/replay`)).json()).drawingsCut, 130);
});

test("a game in two tabs stays one game, and its end outlasts a lost connection", async (t) => {
  const page = await open(t, (await serve(t, "web small.txt")).url);
  await page.button("Enter the maze").click();
  await page.shows(".move-count", "0moves");
  const other = await open(t, page.url());
  await other.shows(".move-count", "0moves");
  await page.press("4", "4");
  await other.shows(".move-count", "2moves");
  await page.route("**/replay", (route) => route.abort(), { times: 2 });
  await page.press("x");
  for (const tab of [page, other]) await tab.shows(".result", "You lost after 2 moves");
});

test("the worst detour is listed first, and a run that goes on past the goal is solved", async (t) => {
  write("gives-up.sh", "");
  write(
    "quits.sh",
    mmsScript(["moveForward 3", "turnRight", "turnLeft", "turnRight", "moveForward 3"]),
  );
  const bots = ["gives-up=sh gives-up.sh", "quits=sh quits.sh"].flatMap((bot) => ["--bot", bot]);
  maze(["mouse", "run", "field.txt", ...bots, "--until", "exit", "--out", "exits.jsonl"]);
  const page = await open(t, (await serve(t, "web exits.jsonl")).url);
  for (const order of ["ascending", "descending"]) {
    await page.button("Extra").click();
    await page.shows(`[aria-sort=${order}]`, "Extra");
    assert.match(await page.locator("tbody tr").first().textContent(), /quits.*Solved12\.1972$/);
  }
});

test("two mazes of one name are not raced as one", async (t) => {
  for (const name of ["small.txt", "field.txt"]) {
    copyFileSync(join(folder, name), join(folder, "same.txt"));
    maze("mouse play same.txt --start sw:n --out played.jsonl --resume", "x");
  }
  const server = await serve(t, "web played.jsonl");
  const page = await open(t, `${server.base}/#/run/file-1-0?rival=file-1-1`);
  await page.shows(".notice", "not from the same start of the same maze");
});

test("what a bot wrote is shown beside the maze, at the step at which it wrote it", async (t) => {
  const page = await replayOf(
    t,
    "talker",
    ["first >&2", "turnLeft", "turnLeft", `'${MARKUP}' >&2`, "turnLeft"],
    "frame=1",
  );
  await page.shows(".output li", "first");
  assert.equal(await page.locator(".output li").count(), 1);
  await page.press("ArrowRight");
  await page.shows(".output li[aria-current]", `2${MARKUP}`);
});

test("a contest plays on its clock, with each run's time, a ghost and the cells it missed", async (t) => {
  const out = ["moveForward 3", "turnRight", "moveForward 3"];
  const home = [
    "turnLeft",
    "turnLeft",
    "moveForward 3",
    "turnLeft",
    "moveForward 3",
    "turnLeft",
    "turnLeft",
  ];
  write("twice.sh", mmsScript([...out, ...home, ...out]));
  maze([
    "mouse",
    "run",
    "field.txt",
    "--bot",
    "twice=sh twice.sh",
    "--contest",
    "japan",
    "--out",
    "contest.jsonl",
  ]);
  const [{ contest }] = records("contest.jsonl");
  const server = await serve(t, "web contest.jsonl");
  const page = await open(t, server.url, ANIMATED);
  await page.shows(".standing", `${contest.score.toFixed(3)}mean score`);
  await page.shows(
    "tbody tr",
    [contest.score, contest.best_run, 0, 0, contest.fastest]
      .map((time) => time.toFixed(3))
      .join(""),
  );
  await page.goto(`${server.base}/#/run/file-1-0?frame=0`);
  await page.shows(
    ".pane",
    `Run ${contest.runs.findIndex(({ began }) => began === contest.search_time) + 1} sets the score: ${contest.score.toFixed(3)} s`,
  );
  await page.shows(".pane", `The fastest route takes ${contest.fastest.toFixed(3)} s`);
  assert.deepEqual(
    await page.locator(".spans button").allTextContents(),
    contest.runs.map(({ time }) => time.toFixed(2)),
  );
  assert.match(await page.locator(".maze-missed").getAttribute("d"), /^M/);

  await page.getByRole("button", { name: `Run 2: ${contest.runs[1].time.toFixed(3)} s` }).click();
  const angles = new Set();
  for (let tenths = 1; tenths < 10 * contest.runs[1].time - 1; tenths++) {
    await page.press("ArrowRight");
    await page.shows(".pane-moves", `Run 2 · ${(tenths / 10).toFixed(1)}`);
    angles.add(
      (await page.locator(".mouse").first().getAttribute("style")).match(/rotate\((.*)deg/)[1] %
        90 ===
        0,
    );
    assert(await page.locator(".maze-ghost").isVisible());
  }
  assert.deepEqual([...angles], [true, false]);
  await page.press(" ");
  await page.shows(".pane-moves", `Run 2 · ${contest.runs[1].time.toFixed(3)} s`);
});

test("a house rival and the workbench meet the misreads that they would meet in the batch", async (t) => {
  maze("mouse generate --kind contest --size 16 --seed 3 --out noisy");
  const run = "mouse run noisy --misread 0.02 --seed 4";
  maze(`${run} --bot left-wall --out wall.jsonl`);
  maze(`${run} --bot depth-first --out depth.jsonl`);
  const [{ moves, misreads }] = records("depth.jsonl");
  assert(misreads > 0);

  const server = await serve(t, "web wall.jsonl");
  const page = await open(t, server.url);
  await page.shows("p", "Each reading is wrong with chance 0.02");
  await page.goto(`${server.base}/#/run/file-1-0`);
  await page.getByLabel("Side by side with").selectOption("depth-first");
  await page.shows(".pane:last-of-type", `Solved in ${moves} moves`);

  await page.goto(`${server.base}/#/run/file-1-0`);
  await page.button("Workbench").click();
  assert.equal(await page.getByLabel("Misread").inputValue(), "0.02");
});

test("a score is shown as run, search and touches, and each touch is marked", async (t) => {
  const out = ["moveForward 3", "turnRight", "moveForward 3"];
  const crash = ["moveForward 2", "turnLeft", "moveForward", "ackReset; read _"];
  write("clumsy.sh", mmsScript([...crash, "home >&2", ...out]));
  write("clean.sh", mmsScript(out));
  const bots = ["clumsy", "clean"].flatMap((name) => ["--bot", `${name}=sh ${name}.sh`]);
  maze(["mouse", "run", "field.txt", ...bots, "--contest", "apec", "--out", "touched.jsonl"]);
  const { contest } = records("touched.jsonl").find(({ bot }) => bot === "clumsy");
  const [score, run] = [contest.score, contest.best_run].map((time) => time.toFixed(3));
  const search = (score - run - 2).toFixed(3);
  assert(search > 0 && Math.abs(search - contest.search_time / 30) < 0.0015);

  const page = await open(t, (await serve(t, "web touched.jsonl")).url);
  await page.shows("tbody tr", `${score}${run}${search}2.000`);
  for (const part of ["Best run", "Search penalty", "Touch penalty"]) {
    await page.button(part).click();
    await page.shows("tbody tr:first-child", part === "Best run" ? run : "clean");
  }
  await page.button("Touch penalty").click();
  await page.locator("tbody tr:first-child", { hasText: "clumsy" }).click();
  await page.shows(".pane", `score: ${score} s = run ${run} + search ${search} + touches 2.000`);
  const marks = page.locator(".maze-touches").first();
  await page.button("Touch 2: a reset").click();
  await until(async () => (await marks.getAttribute("d")) === "M10,110m0-7l7 12h-14z".repeat(2));
  await page.shows(".events button[title='Touch 1: a crash']");
  await page.shows(".output li", /^0:\d\d\.\d\dhome$/);
  await page.press("Home");
  await until(async () => (await marks.getAttribute("d")) === "");
});
