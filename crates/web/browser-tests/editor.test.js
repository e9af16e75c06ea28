import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  dismiss,
  download,
  folder,
  maze,
  open,
  overflowing,
  serve,
  until,
  write,
} from "./harness.js";
import { onScreen, read, STARTER, workbench } from "./workbench.js";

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
