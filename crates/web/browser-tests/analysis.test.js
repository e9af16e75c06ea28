import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ANIMATED,
  boardOf,
  folder,
  maze,
  open,
  overflowing,
  serve,
  until,
  write,
} from "./harness.js";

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

test("every press of M counts while the board is moving", async (t) => {
  const isNextTo = ({ turn }, index, all) => all[index + 1]?.turn === turn + 1 && all[index + 2];
  const { game, mistakes } = analyses.find(({ mistakes }) => mistakes.some(isNextTo));
  const first = mistakes.findIndex(isNextTo);
  const { base } = await serve(t, "web games.jsonl");
  const address = `${base}/#/labyrinth/file-1-${game}?turn=${mistakes[first].turn}`;
  const page = await open(t, address, ANIMATED);
  await page.shows(".better-tile");
  await page.press("m");
  await page.press("m");
  await page.shows(".comment", `Turn ${mistakes[first + 2].turn} `);
});

test("presses of M count while the analysis is on its way", async (t) => {
  const { game, mistakes } = analyses.find(({ mistakes }) => mistakes[0]?.turn > 1 && mistakes[1]);
  const { base } = await serve(t, "web games.jsonl");
  const page = await open(t, `${base}/`);
  const asked = new Promise((resolve) => page.route("**/analysis", resolve));
  await page.goto(`${base}/#/labyrinth/file-1-${game}`);
  const request = await asked;
  await page.press("m");
  await page.press("m");
  await request.continue();
  await page.shows(".comment", `Turn ${mistakes[1].turn} `);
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

test("a record gives its costliest turns and each game's worst loss, which lead to them", async (t) => {
  maze("labyrinth match --bot euclid --bot riemann --games 4 --goals 1 --seed 1 --out few.jsonl");
  const { bots } = JSON.parse(maze("labyrinth analyse few.jsonl --json"));
  const page = await open(t, (await serve(t, "web few.jsonl")).url);
  await page.shows(".costliest", "A loss is");
  const points = (loss) => Math.round(100 * loss);
  for (const { name, costliest } of bots) {
    const links = page.locator(".costliest li", { hasText: name }).locator("a");
    assert.deepEqual(
      (await links.allTextContents()).map((text) => text.replace(/ points?$/, "")),
      costliest.map(({ game, turn, loss }) => `Game ${game}, turn ${turn}: ${points(loss)}`),
    );
    await page.getByLabel("Show").selectOption({ label: `Games of ${name}` });
    if (name === bots[0].name) await page.button("Worst loss").click();
    const [{ game, loss }] = costliest;
    await page.shows("tbody tr:first-child", new RegExp(`^${game}.*${points(loss)}$`));
  }
  const { game, turn } = bots[0].costliest[0];
  await page.locator(".costliest a").first().click();
  await page.shows(".about", `Game ${game} · 7×7`);
  await page.shows(".comment", `Turn ${turn} (${bots[0].name}) will be`);
});

test("a player's key finds its mistakes, each with both moves and that turn's output", async (t) => {
  write(
    "talker.py",
    readFileSync(join(folder, "passer.py"), "utf8").replace(
      "for line in sys.stdin:\n",
      `n = 0
for line in sys.stdin:
    if json.loads(line)[0] == "take-turn":
        n += 1
        print(f"own turn {n}", *["a line of thought"] * 5, sep="\\n", file=sys.stderr, flush=True)
`,
    ),
  );
  maze([
    ..."labyrinth match --bot euclid --games 2 --goals 1 --seed 1 --out talk.jsonl --bot".split(
      " ",
    ),
    "talker=python3 talker.py",
  ]);
  const { players, turns } = JSON.parse(maze("labyrinth analyse talk.jsonl --only 1 --json"));
  const seat = players.indexOf("talker");
  const own = turns.filter((turn) => turn.seat === seat);
  const { base } = await serve(t, "web talk.jsonl");
  const laptop = { viewport: { width: 1280, height: 720 } };
  const page = await open(t, `${base}/#/labyrinth/file-1-1?frame=${turns.length}`, laptop);
  await page.shows(".graph");
  const mistakes = own.filter(({ grade }) => grade).slice(0, 2);
  assert(mistakes.length > 0);
  for (const mistake of mistakes) {
    await page.press(String(seat + 1));
    await page.shows(".comment", `Turn ${mistake.turn} (talker)`);
    await page.shows(".comment", /Played: passBetter: .*, spare (not turned|turned \w+), to/);
    await page.shows(".comment pre", new RegExp(`^own turn ${own.indexOf(mistake) + 1}\\n`));
    await page.shows(".output li[aria-current]", `own turn ${own.indexOf(mistake) + 1}`);
    const isWhole = (box) =>
      box.scrollHeight <= box.clientHeight &&
      box.getBoundingClientRect().bottom + scrollY <= innerHeight;
    assert(await page.locator(".comment pre").evaluate(isWhole));
  }

  const phone = await open(t, `${base}/#/labyrinth/file-1-1?turn=${mistakes[0].turn}`, {
    viewport: { width: 390, height: 844 },
  });
  await phone.shows(".comment pre");
  const { y, height } = await phone.locator(".comment").boundingBox();
  assert(y >= 0 && y + height <= 844);
});

test("chances add up and end at the result, and a hint loses nothing", async (t) => {
  const server = await serve(t, "labyrinth play --bot lookahead --bot euclid --goals 4 --seed 3");
  const game = `${server.base}/api/labyrinth/game-1`;
  const get = async (path = "") => (await fetch(game + path)).json();
  let log = await get();
  for (; log.live; log = await get(`?version=${log.version}`)) {
    if (!log.awaitsHuman) continue;
    const frame = `/frames/${log.steps.length}`;
    const body = JSON.stringify((await get(`${frame}/hint`)) ?? "pass");
    await fetch(game + frame, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
  }
  const steps = await get("/analysis");
  assert(steps.length > 9);
  for (const [index, { chances, loss }] of steps.entries()) {
    assert(Math.abs(chances.reduce((sum, chance) => sum + chance) - 1) < 1e-5, `${chances}`);
    if (log.steps[index].seat === log.human) assert.equal(loss, 0);
  }
  const { winners } = log.result;
  const result = [0, 1, 2].map((seat) => (winners.includes(seat) ? 1 / winners.length : 0));
  assert.deepEqual(steps.at(-1).chances, result);
});
