// Times the page on large inputs: MAZE=../../target/release/maze npm run bench

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { maze, open, serve } from "./harness.js";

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

async function start(t, command) {
  let server;
  await time(t, null, "the server is ready", async () => {
    server = await serve(t, command);
  });
  const page = await open(t, `${server.origin}/#/watch`, LAPTOP);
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
