// Times the page on large inputs: MAZE=../../target/release/maze npm run bench

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { maze, open, openField, serve, write } from "./harness.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };

/** Reports how long `action` takes, until what it leads to is painted. */
async function time(t, page, label, action) {
  const began = performance.now();
  await action();
  await page?.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  t.diagnostic(`${label}: ${Math.round(performance.now() - began)} ms`);
}

/** Presses a button or a key from within the page, and waits for `selector` to change. */
function change(page, selector, { button, key }) {
  return page.evaluate(
    ([selector, button, key]) =>
      new Promise((done) => {
        const watched = { childList: true, subtree: true, attributes: true };
        new MutationObserver(done).observe(document.querySelector(selector), watched);
        if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
        else document.querySelector(button).dispatchEvent(new MouseEvent("click"));
      }).then(() => {}),
    [selector, button, key],
  );
}

async function start(t, command, firstView = "watch") {
  let server;
  await time(t, null, "the server is ready", async () => {
    server = await serve(t, command);
  });
  const page = await open(t, `${server.base}/#/${firstView}`, LAPTOP);
  await page.shows("main > *");
  const visit = (label, path, selector) =>
    time(t, page, label, async () => {
      await page.evaluate((path) => location.assign(`#/${path}`), path);
      await page.waitForFunction((selector) => document.querySelector(selector), selector);
    });
  const reportMemory = () => {
    const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)]);
    t.diagnostic(`the server's memory: ${Math.round(kilobytes / 1000)} MB`);
  };
  return { page, visit, reportMemory };
}

async function framesASecond(t, page, label) {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.press(" ");
  const frames = await page.evaluate(async () => {
    let frames = 0;
    for (const end = performance.now() + 5000; performance.now() < end; frames++) {
      await new Promise(requestAnimationFrame);
    }
    return frames;
  });
  t.diagnostic(`${label}: ${Math.round(frames / 5)} frames a second`);
}

const MATCH = "labyrinth match --bot euclid --bot riemann --seed 1";

test("a record of 100,000 games", async (t) => {
  maze(`${MATCH} --games 100000 --goals 7 --out many.jsonl`);
  const { page, visit, reportMemory } = await start(t, "web many.jsonl");
  await visit("the list opens", "files/1", "tbody a");
  await time(t, page, "sort by turns", () =>
    change(page, "tbody", { button: "th:last-child button" }),
  );
  await time(t, page, "sort by winner", () =>
    change(page, "tbody", { button: "th:nth-child(3) button" }),
  );
  await time(t, page, "last page", () => change(page, "tbody", { button: "[title='Last page']" }));
  await visit("the last game opens", "labyrinth/file-1-99999", ".player");
  reportMemory();
});

test("watching a 64x64 game of 2,000 turns", async (t) => {
  maze(`${MATCH} --games 2 --size 64x64 --goals 3000 --out large.jsonl`);
  const { page, visit, reportMemory } = await start(t, "web large.jsonl");
  await visit("the game opens", "labyrinth/file-1-0", ".player");
  await time(t, page, "jump to the end", () => change(page, ".about", { key: "End" }));
  await time(t, page, "step back", () => change(page, ".about", { key: "ArrowLeft" }));
  await change(page, ".about", { key: "Home" });
  await framesASecond(t, page, "playing");
  reportMemory();
});

test("playing a 64x64 game", async (t) => {
  const { page, visit, reportMemory } = await start(t, "labyrinth play --size 64x64 --seed 1");
  await visit("the game opens", "labyrinth/game-1", "[data-phase=slide]");
  await time(t, page, "choose a slide", () => change(page, ".turn", { button: ".arrow" }));
  await time(t, page, "turn the spare", () => change(page, ".turn-buttons", { key: "r" }));
  await time(t, page, "hint", () => change(page, ".turn-buttons", { key: "h" }));
  reportMemory();
});

test("a run of 819,200 moves in a 64x64 maze", async (t) => {
  maze("mouse generate --kind perfect --size 64 --count 1 --seed 1 --out maze");
  maze("mouse run maze --bot random --seed 1 --out long.jsonl");
  const { page, visit, reportMemory } = await start(t, "web long.jsonl");
  await visit("the run opens", "run/file-1-0?frame=400000", ".maze");
  await framesASecond(t, page, "playing");
  reportMemory();
});

for (const goals of [7, 150]) {
  test(`the analysis of a game with ${goals} extra goals`, async (t) => {
    maze(`${MATCH} --games 2 --goals ${goals} --out goals-${goals}.jsonl`);
    const { page, visit, reportMemory } = await start(t, `web goals-${goals}.jsonl`);
    await visit("the game opens, analysed", "labyrinth/file-1-0", ".graph");
    t.diagnostic(`turn ${await page.locator(".counter").textContent()}`);
    await time(t, page, "step", () => change(page, ".about", { key: "ArrowRight" }));
    reportMemory();
  });
}

for (const side of [16, 64]) {
  test(`a contest in a maze of ${side}x${side}`, async (t) => {
    maze(`mouse generate --kind contest --size ${side} --count 1 --seed 1 --out m${side}`);
    maze(`mouse run m${side} --bot racer --contest apec --out contest-${side}.jsonl`);
    const { page, visit, reportMemory } = await start(t, `web contest-${side}.jsonl`);
    await visit("the race opens", "run/file-1-0?frame=3000&rival=flood-fill", ".spans");
    await framesASecond(t, page, "playing");
    reportMemory();
  });
}

for (const [side, motions] of [
  [16, 1000],
  [16, 10_000],
  [64, 50_000],
]) {
  test(`the workbench after ${motions} motions in a maze of ${side}x${side}`, async (t) => {
    // It draws on ten cells and writes a line at each motion, and stops once for Reset.
    write(
      "spin.py",
      `import itertools, sys, time
for n in itertools.count():
    for cell in range(10 * n, 10 * n + 10):
        print("setText", cell % ${side}, cell // ${side} % ${side}, n % 1000)
    print("turn", n, file=sys.stderr)
    while n == ${motions} and input("wasReset\\n") == "false":
        time.sleep(0.01)
    input("turnLeft\\n")
`,
    );
    write("field.txt", openField(side));
    const command = ["web", "field.txt", "--bot", "spin=python3 spin.py"];
    const { page, reportMemory } = await start(t, command, "files/1");
    await time(t, page, "the bot starts", async () => {
      await page.button("Run a bot, or edit").click();
      await page.shows(".maze-marks text");
    });
    await time(t, page, "run flat out", async () => {
      await page.press("End");
      await page.shows(".pane", "Waiting for Reset");
    });
    await page.press(" ", "z");
    await page.shows(".pane", "Not solved yet");
    await time(t, page, "ten steps", async () => {
      for (let step = 0; step < 10; step++) await change(page, ".output ol", { key: "ArrowRight" });
    });
    await page.press("e");
    await page.shows(".editor");
    await time(t, page, "add a wall", () => change(page, "[role=status]", { key: "Enter" }));
    reportMemory();
  });
}

for (const entrants of [30, 256]) {
  test(`a league of ${entrants}`, async (t) => {
    const name = `league-${entrants}`;
    maze(`league new ${name} --game labyrinth`);
    for (let entrant = 0; entrant < entrants; entrant++) {
      maze(`league add ${name} e${entrant} --house ${entrant % 2 ? "euclid" : "riemann"}`);
    }
    maze(`league play ${name} --games ${100 * entrants}`);
    maze(`league freeze ${name}`);
    const { visit, reportMemory } = await start(t, `league serve ${name} --port 0`, "me");
    await visit("the leaderboard opens", "", "[aria-label=Leaderboard] a");
    await visit("an entrant's page opens", "entrant/1", "[aria-label=Games] a");
    await visit("a game opens, analysed", "labyrinth/file-1-0", ".graph");
    reportMemory();
  });
}
