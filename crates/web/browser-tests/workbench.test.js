import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ANIMATED,
  dismiss,
  download,
  folder,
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

write("field.txt", openField(8));
write("blocks.txt", `________\n${"|      |\n".repeat(6)}========\n`);
const STARTER = `python3 ${new URL("../../../bots/mouse/starter.py", import.meta.url).pathname}`;

/** Opens the workbench on `file`, with `command` as the bot `mine`. */
async function workbench(t, command, file = "field.txt", options = ANIMATED) {
  const server = await serve(t, ["web", file, "--bot", `mine=${command}`, "--timeout", "170"]);
  const page = await open(t, server.url, options);
  await page.button("Run a bot, or edit").click();
  await page.shows(".pane");
  return { server, page };
}

const read = (name) => readFileSync(join(folder, name), "utf8");

function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

/** Where a point of a maze of `side` cells is on the screen. `x` and `y` are in cells. */
function onScreen(page, side, x, y) {
  return page
    .locator(".maze-floor")
    .boundingBox()
    .then((box) => [box.x + (box.width * x) / side, box.y + box.height * (1 - y / side)]);
}

test("a bot goes only as far as is shown, with its drawings and output, and ends with its view", async (t) => {
  write(
    "spin.sh",
    `echo $$ > spin.pid; n=0
while :; do echo "setText 0 0 $n"; echo "turn $n" >&2; echo $n > turns; echo turnLeft; read _; n=$((n + 1)); done`,
  );
  const { page } = await workbench(t, "sh spin.sh");
  await page.shows(".output", "turn 2");
  await page.button("Pause").click();
  const shown = Number(await page.getByLabel("Position").inputValue());
  for (const step of [shown + 1, shown + 2, shown + 3]) {
    await page.press("ArrowRight");
    await page.shows(".maze-marks text", new RegExp(`^${step}$`));
    await page.shows(".output li[aria-current]", `turn ${step}`);
  }
  assert.equal(Number(read("turns")), shown + 3);

  await page.press(..."++++++++", " ");
  await until(() => Number(read("turns")) > 500);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await until(() => !isRunning(read("spin.pid")));
});

test("a run that is left while it starts has no process, and a silent bot is waited for", async (t) => {
  write("silent.sh", "echo $$ >> silent.pids; exec sleep 600");
  write("silent.pids", "");
  const pids = () => read("silent.pids").match(/\d+/g) ?? [];
  const { page } = await workbench(t, "sh silent.sh");
  await page.shows(".pane", "Waiting for the bot's first move");
  await until(() => pids().length === 1);
  const leave = () => page.getByRole("link", { name: "Play", exact: true }).click();
  // The server makes each run, but the page has moved on before it has one answer or the other.
  for (const request of ["**/runs", "**/replay"]) {
    let isHeld = false;
    const hold = async (route) => {
      await route.fetch();
      isHeld = true;
    };
    await leave();
    await page.route(request, hold, { times: 1 });
    await page.goBack();
    await until(() => isHeld);
  }
  await leave();
  await page.goBack();
  await until(() => pids().length > 1);
  await page.shows("main:not([aria-busy]) .pane");
  await leave();
  await until(() => !pids().some(isRunning));
});

test("a run that is fetched in pieces is the run that is fetched whole", async (t) => {
  const steps = ["moveForward 3", "turnRight", "moveForward 2", "turnLeft", "moveForward"];
  write("paints.sh", mmsScript(steps.flatMap((step, n) => [`setText ${n} 0 ${n}`, step])));
  const { base } = await serve(t, [
    "web",
    "field.txt",
    "--bot",
    "mine=sh paints.sh",
    "--timeout",
    "170",
  ]);
  const post = async (path, body) => {
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${base}/api/${path}`, request)).json();
  };
  const source = await post(`workbenches/${await post("workbenches", { file: 1 })}/runs`, {
    bot: 0,
  });
  let [motions, pieced] = [0];
  await until(async () => {
    pieced = await post(`mouse/${source}/advance`, { motions, frame: 0 });
    motions = pieced.frames.at(-1).motions ?? pieced.frames.length - 1;
    return pieced.status === "over";
  });
  assert.deepEqual(pieced, await (await fetch(`${base}/api/mouse/${source}/replay`)).json());
  assert.deepEqual(
    pieced.drawings,
    steps.map((_, n) => ({ after: n, marks: [[n, 0, 0, null, String(n)]] })),
  );
});

test("Reset reaches a bot that waits for it, and one key runs an edited bot", async (t) => {
  const wait = 'until echo wasReset; read pressed; [ "$pressed" = true ]; do :; done';
  write(
    "waits.sh",
    `${mmsScript(["moveForward 2"])}${wait}\necho ackReset; read _; echo again >&2\n`,
  );
  const { page } = await workbench(t, "sh waits.sh");
  await page.shows(".pane", "Waiting for Reset");
  await page.button("Reset").click();
  await page.shows(".output", "again");
  await page.shows(".pane-moves", "17 moves");

  write("waits.sh", mmsScript(["moveForward 3", "turnRight", "moveForward 3"]));
  await page.press("r");
  await page.shows(".pane", "Solved in 7 moves");
});

test("a real bot is raced against a house explorer, and timed as run times it", async (t) => {
  maze("mouse generate --kind contest --size 8 --seed 2 --out generated");
  const file = join("generated", readdirSync(join(folder, "generated"))[0]);
  const run = (...options) =>
    JSON.parse(maze(["mouse", "run", file, "--bot", `mine=${STARTER}`, "--json", ...options]))
      .bots[0];
  const { page } = await workbench(t, STARTER, file);
  await page.getByLabel("Side by side with").selectOption("depth-first");
  await page.shows(".pane h2", "depth-first");
  await page.press("End");
  await page.shows(".pane", `Solved in ${run().mean_moves} moves`);

  await page.getByLabel("Contest").selectOption("apec");
  await page.shows(".pane", `score: ${run("--contest", "apec").contest.mean_score.toFixed(3)} s`);
  await page.shows(".pane:nth-child(2) .pane-moves", /^Run \d/);
});

test("a command that cannot start says why, and no other can be named", async (t) => {
  const { server, page } = await workbench(t, "./missing");
  await page.shows(".failure", "cannot start the bot mine");
  for (const bot of ["other=true", 99]) {
    const id = page.url().match(/workbench\/(\d+)/)[1];
    const response = await fetch(`${server.base}/api/workbenches/${id}/runs`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ bot, contest: null }),
    });
    assert(!response.ok);
  }
});

test("walls, the start and the goals are edited, run in, and saved (Firefox too)", async (t) => {
  const { page } = await workbench(t, STARTER);
  await page.press("e");
  await page.shows(".editor", "takes 7 moves");
  const click = async (x, y) => page.mouse.click(...(await onScreen(page, 8, x, y)));
  await page.mouse.move(...(await onScreen(page, 8, 0.5, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, 8, 7.5, 2)));
  await page.mouse.up();
  await page.shows(".editor", "No route reaches the goal");
  await click(3.5, 2);
  await page.shows(".editor", "takes 8 moves");

  await page.getByLabel("Goals").check();
  for (const [x, y] of [
    [3.5, 3.5],
    [3.5, 4.5],
    [4.5, 3.5],
    [4.5, 4.5],
  ])
    await click(x, y);
  await dismiss(page, "A maze needs a goal");
  await page.press("2");
  await click(4.5, 2.5);
  await page.shows(".editor", "takes 2 moves");
  await page.press("ArrowRight", "Enter");
  await page.shows(".editor", "takes 4 moves");
  await page.press("u");
  await page.shows(".editor", "takes 2 moves");

  for (const [format, name] of [
    ["text", "field.txt"],
    ["num", "field.num"],
  ]) {
    await page.getByLabel("Format").selectOption(format);
    assert.equal(await page.locator(".editor .warning:visible").count(), Number(format === "num"));
    if (format === "num") await page.shows(".warning code", /^--start 4,2 --goal 4,4$/);
    const saved = await download(page, () => page.button("Save").click());
    assert.equal(saved.name, name);
    write(`saved-${name}`, saved.text);
  }
  const shortest = (name) =>
    JSON.parse(maze(`mouse run ${name} --bot flood-fill --json`)).bots[0].mean_shortest;
  assert.deepEqual([shortest("saved-field.txt"), shortest("saved-field.num")], [2, 8]);
  await page.press("r");
  await page.shows(".pane", "Solved in 2 moves");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.shows(".card-list a", /field.txt.*8×8$/);
});

test("blocks are edited by touch on a phone, but the centre stays open", async (t) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true };
  const { page } = await workbench(t, STARTER, "blocks.txt", phone);
  assert.deepEqual(await overflowing(page), []);
  await page.button("Edit maze").tap();
  await page.shows(".editor", "takes 5 moves");
  const tap = async (x, y) => page.touchscreen.tap(...(await onScreen(page, 6, x, y)));
  await tap(2.5, 2.5);
  await dismiss(page, "A centre square is blocked");
  await tap(1.5, 2.5);
  await page.shows(".editor", "takes 6 moves");
  assert.deepEqual(await overflowing(page), []);
});

test("a recorded run opens on the workbench, which says when its bot is not offered", async (t) => {
  maze(["mouse", "run", "field.txt", "--bot", `old=${STARTER}`, "--out", "old.jsonl"]);
  const page = await open(t, `${(await serve(t, "web old.jsonl")).base}/#/run/file-1-0`);
  await page.button("Workbench").click();
  await page.shows(".workbench", "field.txt · 8×8");
  await page.shows(".warning", "The bot old is not offered here");
});

test("a planted phantom is believed, marked, and gone after Undo", async (t) => {
  write("corridor.txt", "o---o\n| G |\no   o\n|   |\no   o\n|   |\no---o\n");
  const { page } = await workbench(t, "true", "corridor.txt", {});
  await page.getByLabel("Bot").selectOption("flood-fill");
  await page.shows(".pane", "Solved in 2 moves");
  await page.button("Edit maze").click();
  await page.getByRole("radio", { name: "Misread" }).check();
  const floor = await page.locator(".maze-floor").boundingBox();
  await page.mouse.click(floor.x + floor.width / 2, floor.y + floor.height / 3);
  await page.shows(".maze-misreads .phantom[d^='M10,20']");
  await page.shows(".editor .warning", "--plant 0,1:n --plant 0,2:s");
  await page.press("r");

  const named = "phantom wall north of 0,1 after action 1";
  await page.shows(".failure", named);
  await page.getByRole("button", { name: named }).click();
  const walls = (pane) => page.locator(".pane").nth(pane).locator(".maze-obstacles").last();
  await until(async () => (await walls(1).getAttribute("d")) === "M0 20h20");
  assert.equal(await walls(0).getAttribute("d"), "");
  await page.press("Home");
  await until(async () => (await walls(1).getAttribute("d")) === "");

  await page.press("e");
  await page.button("Undo").click();
  await page.press("r");
  await page.shows(".pane", "Solved in 2 moves");
});

test("a live bot's wrong readings are shown, and are the same when it is run again", async (t) => {
  write("asks.sh", "while :; do for c in wallFront turnLeft; do echo $c; read _; done; done");
  const { page } = await workbench(t, "sh asks.sh", "field.txt", {});
  await page.button("Edit maze").click();
  await page.getByRole("radio", { name: "Misread" }).check();
  await page.mouse.click(...(await onScreen(page, 8, 0.5, 1)));
  await page.press("r");
  await page.shows(".events button[title='A phantom wall north of 0,0 after action 0']");

  await page.getByLabel("Bot").selectOption("left-wall");
  await page.getByLabel("Misread").selectOption("0.05");
  const titles = () =>
    page.locator(".events button").evaluateAll((all) => all.map((it) => it.title));
  await until(async () => (await titles()).length > 1);
  const first = await titles();
  await page.reload();
  await until(async () => (await titles()).length > 1);
  assert.deepEqual(await titles(), first);
});

/** Opens the editor on `file`, with a folder of drafts that is the test's own. */
async function editor(t, file, state = mkdtempSync(join(folder, "state-"))) {
  const start = () => serve(t, ["web", file], "", { env: { XDG_STATE_HOME: state } });
  const server = await start();
  const page = await open(t, server.url);
  await page.button("Run a bot, or edit").click();
  await page.button("Edit maze").click();
  await page.shows(".editor");
  return { server, page, start, drafts: join(state, "maze-arena/drafts") };
}

async function dragWall(page, y) {
  await page.mouse.move(...(await onScreen(page, 8, 0.5, y)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, 8, 7.5, y)));
  await page.mouse.up();
  await page.shows(".editor", "No route reaches the goal");
}

test("unsaved edits outlast 32 other workbenches and a restart, until they are saved", async (t) => {
  const { server, page, start, drafts } = await editor(t, "field.txt");
  const badge = page.locator("header .badge");
  assert(await badge.isHidden());
  await dragWall(page, 2);
  await page.press("u");
  await page.shows(".editor", "takes 7 moves");
  assert(await page.button("Undo").isDisabled(), "one drag is one Undo");
  assert(await badge.isHidden());
  await dragWall(page, 2);
  await page.shows("header .badge", "Unsaved");

  const headers = { "content-type": "application/json" };
  for (let other = 0; other < 32; other++) {
    await fetch(`${server.base}/api/workbenches`, { method: "POST", headers, body: '{"file":1}' });
  }
  await page.reload();
  await page.shows(".editor", "No route reaches the goal");
  await server.stop();

  const [name] = readdirSync(drafts);
  const draft = JSON.parse(readFileSync(join(drafts, name)));
  draft.now.start.cell = draft.saved.start.cell = draft.now.maze.goals[0];
  writeFileSync(join(drafts, "1.json"), JSON.stringify(draft));
  writeFileSync(join(drafts, "2.json"), "{");
  await page.goto(`${(await start()).base}/`);
  await page.locator(".card-list a", { hasText: /field.txt.*Unsaved/ }).click();
  await page.shows(".editor", "No route reaches the goal");
  await page.button("Discard").click();
  await page.shows(".editor", "takes 7 moves");
  await page.press("u");
  await page.shows("header .badge", "Unsaved");
  await download(page, () => page.press("s"));
  await badge.waitFor({ state: "hidden" });
  assert.deepEqual(readdirSync(drafts), ["1.json", "2.json"], "damaged drafts are left alone");
});

test("two servers that edit one draft keep each other's edits", async (t) => {
  const { server, page, start } = await editor(t, "field.txt");
  await dragWall(page, 2);
  const other = await open(t, page.url().replace(server.base, (await start()).base));
  await other.shows(".editor");
  await other.mouse.click(...(await onScreen(other, 8, 3.5, 2)));
  await other.shows(".editor", "takes 8 moves");
  await page.mouse.click(...(await onScreen(page, 8, 7.5, 7)));
  await page.shows(".editor", "takes 8 moves");
});

test("edits that cannot be kept are said to be at risk", async (t) => {
  const { page } = await editor(t, "field.txt", write("not-a-folder", ""));
  await dragWall(page, 2);
  await page.shows(".warning", /Save before you stop maze.*not-a-folder/);
});

test("a block maze's start is given as an option, and its draft outlasts Save", async (t) => {
  const { page, server, start } = await editor(t, "blocks.txt");
  assert.deepEqual(await page.locator(".key-legend kbd").getByText(/\d/).allTextContents(), [
    ..."123",
  ]);
  await page.press("2");
  await page.mouse.click(...(await onScreen(page, 6, 5.5, 5.5)));
  await page.shows(".warning code", /^--start ne:\w$/);
  await page.shows(".warning", "maze mouse run");
  await page.shows("header .badge", "Unsaved");
  const options = await page.locator(".warning code").textContent();
  write("started.txt", (await download(page, () => page.press("s"))).text);
  maze(`mouse run started.txt --bot flood-fill --out started.jsonl ${options}`);
  assert.equal(`--start ${JSON.parse(read("started.jsonl").split("\n")[1]).start}`, options);
  await page.shows("header .badge", "Saved without its start");

  await server.stop();
  await page.goto(`${(await start()).base}/`);
  await page.locator(".card-list a", { hasText: /blocks.txt.*6×6$/ }).click();
  await page.shows("header .badge", "Saved without its start");
  await page.mouse.click(...(await onScreen(page, 6, 1.5, 2.5)));
  await page.shows("header .badge", "Unsaved");
});

test("Reset shows that it is unanswered, and the contest starter answers it", async (t) => {
  const { page } = await workbench(t, STARTER);
  await page.button("Pause").click();
  await page.press("z");
  await page.shows(".warning", "Reset is pressed, and the bot has not answered");
  await page.shows("[aria-pressed=true]", "Reset");

  const contest = (await workbench(t, STARTER.replace("starter.py", "contest.py"))).page;
  await contest.shows(".pane-moves", /^[2-9] moves/);
  await contest.button("Pause").click();
  await contest.press("z");
  await contest.shows("[aria-pressed=true]");
  const answers = recordResponses(contest);
  await contest.press("End");
  await contest.shows(".pane", "Solved in");
  await contest.shows("[aria-pressed=false]");
  const frames = (await answers()).flatMap((answer) => answer?.frames ?? []);
  assert(frames.some(({ event }) => event === "reset"));
});

test("R runs again after the list of bots is closed, and a run that is left is freed", async (t) => {
  const { server, page } = await workbench(t, STARTER);
  const status = async (run) => (await fetch(`${server.base}/api/mouse/bot-${run}/replay`)).status;
  assert.equal(await status(1), 200);
  await page.getByLabel("Bot").click();
  await page.press("Escape", "r");
  await until(async () => (await status(2)) === 200 && (await status(1)) === 404);
  await page.shows(".pane");
  await page.getByLabel("Bot").focus();
  await page.press("r");
  await until(async () => (await status(3)) === 200);
  assert.equal(await page.getByLabel("Bot").inputValue(), "mine");
});

test("unbuffered output is shown in whole lines, and web takes the options that it advises", async (t) => {
  write(
    "words.sh",
    `while :; do for word in one two; do printf "$word " >&2; echo wallFront; read _; done
echo three >&2; echo turnLeft; read _; done`,
  );
  for (const [option, message] of [
    ["--max-actions=3", /used up its 3 actions.*--max-actions/],
    ["--max-lines=9", /more than 9 lines.*--max-lines/],
  ]) {
    const server = await serve(t, ["web", "field.txt", "--bot", "mine=sh words.sh", option]);
    const page = await open(t, server.url);
    await page.button("Run a bot, or edit").click();
    await page.shows(".failure", message);
    await page.shows(".output li:nth-child(2)");
    const lines = await page.locator(".output pre").allTextContents();
    assert.deepEqual(lines.slice(0, 2), ["one two three", "one two three"]);
  }
  assert.throws(() => maze("web --no-open --max-actions 0"), { stderr: /--max-actions/ });
});
