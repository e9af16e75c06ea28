import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf, maze, open, overflowing, serve, until, write } from "./harness.js";

write(
  "passer.py",
  `import json, sys
for line in sys.stdin:
    print(json.dumps("PASS" if json.loads(line)[0] == "take-turn" else "void"), flush=True)
`,
);
maze([
  ..."labyrinth match --bot euclid --games 6 --goals 7 --seed 1 --out games.jsonl --bot".split(" "),
  "passer=python3 passer.py",
]);
const analyses = [0, 1, 2, 3, 4, 5].map((game) => {
  const { turns } = JSON.parse(maze(`labyrinth analyse games.jsonl --only ${game} --json`));
  return { game, turns, mistakes: turns.filter(({ grade }) => grade) };
});

test("a replay shows the analysis that the command prints", async (t) => {
  const { game, turns, mistakes } = analyses.find(({ mistakes }) => mistakes.length >= 2);
  const server = await serve(t, "web games.jsonl");
  const page = await open(t, `${server.base}/#/labyrinth/file-1-${game}?frame=${turns.length}`);
  await page.shows(".analysis", `Mistakes in this game: ${mistakes.length}`);
  assert.equal(await page.locator(".graph-line").count(), 2);
  assert.equal(await page.locator(".graph-mark").count(), mistakes.length);
  assert.deepEqual(
    await page.locator(".steps li:has(.step-grade) .step-number").allTextContents(),
    mistakes.map(({ turn }) => String(turn)),
  );
  await page.shows(".chances", "100%");

  for (const { turn, best, loss } of mistakes.slice(0, 2)) {
    await page.press("m");
    await page.shows(".comment", new RegExp(`Turn ${turn} .* losing ${Math.round(100 * loss)} `));
    await page.shows(".counter", `${turn - 1} / `);
    const [row, column] = best.split(":")[1].split(",").map(Number);
    await page.shows(`.better-tile[data-place="${7 * row + column}"]`);
  }
  await page.press("Shift+M");
  await page.shows(".comment", `Turn ${mistakes[0].turn} `);

  const before = await boardOf(page);
  await page.press("b");
  await page.shows(".comment", "The better move");
  await until(async () => JSON.stringify(await boardOf(page)) !== JSON.stringify(before));
  await page.button("Better move").click();
  await page.shows(".better-tile");
  assert.deepEqual(await boardOf(page), before);

  await page.locator(".graph-mark").last().click();
  await page.shows(".counter", `${mistakes.at(-1).turn - 1} / `);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.deepEqual(await overflowing(page), []);
});

test("a short screen shows the last turn and the whole analysis (Firefox too)", async (t) => {
  const { game, turns } = analyses.find(({ mistakes }) => mistakes.length > 0);
  const { base } = await serve(t, "web games.jsonl");
  const short = { viewport: { width: 1280, height: 600 } };
  const page = await open(t, `${base}/#/labyrinth/file-1-${game}`, short);
  const bottomOf = (selector) =>
    page.locator(selector).evaluate((it) => it.getBoundingClientRect().bottom + scrollY);
  await page.shows(".graph");
  await page.press("End");
  await page.shows(".result");
  await page.shows(".steps [aria-current]", String(turns.length));
  await until(
    async () => (await bottomOf(".steps [aria-current]")) <= (await bottomOf(".steps")) + 1,
  );
  assert((await bottomOf(".steps")) <= 600);
  await page.press("m");
  await page.shows(".comment", "Better:");
  assert((await bottomOf(".analysis .button-row")) <= 600);
});

test("a replay outlasts an analysis that is refused, which can be asked for again", async (t) => {
  const { base } = await serve(t, "web games.jsonl");
  const page = await open(t, `${base}/`);
  const refuse = (route) => route.fulfill({ status: 429, body: "the league is busy" });
  await page.route("**/analysis", refuse, { times: 1 });
  await page.goto(`${base}/#/labyrinth/file-1-0`);
  await page.shows(".analysis", "The league is busy.");
  await page.button("Analyse this game").click();
  await page.shows(".graph");
});

test("a person's game is analysed once it is over, and not before", async (t) => {
  const server = await serve(t, "labyrinth play --bot euclid --seed 1");
  const page = await open(t, server.url);
  await page.shows("[data-phase=slide]");
  const source = page.url().match(/game-\d+/)[0];
  const early = await fetch(`${server.base}/api/labyrinth/${source}/analysis`);
  assert.equal(early.status, 409);
  assert(await page.locator(".analysis").isHidden());

  while (!(await page.locator(".result").count())) {
    const steps = await page.locator(".steps li").count();
    await page.press("p");
    await page.button("Commit").click();
    await page.shows(`.steps li:nth-child(${steps + 1})`);
    await page.shows("[data-phase=slide], .result");
  }
  await page.shows(".graph");
  await page.shows(".step-grade");
  await page.press("m");
  await page.shows(".observer");
  await page.shows(".comment", "will be a");
  await page.shows(".better-tile");
});
