import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  boardOf,
  dismiss,
  download,
  folder,
  followHints,
  MARKUP,
  maze,
  open,
  serve,
  until,
  upload,
  write,
} from "./harness.js";

maze("labyrinth match --bot euclid --bot riemann --games 60 --goals 5 --seed 1 --out games.jsonl");
const lines = readFileSync(join(folder, "games.jsonl"), "utf8").trimEnd().split("\n");
const games = lines.slice(1).map((line) => JSON.parse(line));

const listed = (page) => page.locator("tbody a").allTextContents();
const firstListed = (page, game) =>
  page.shows("tbody tr:first-child a", new RegExp(`^${game.index}$`));
const indices = (some) => some.map(({ index }) => String(index));

async function firstState(t) {
  const server = await serve(t, "web games.jsonl");
  return (await fetch(`${server.base}/api/labyrinth/file-1-0/frames/0/state`)).text();
}

test("a record's games are scored, sorted, paged and filtered", async (t) => {
  const page = await open(t, (await serve(t, "web games.jsonl")).url);
  const {
    bots: [euclid],
    verdict,
  } = JSON.parse(maze("report games.jsonl --json"));
  await page.shows(".verdict", verdict);
  await page.shows(".standing", `euclid${(100 * euclid.score).toFixed(1)}%`);

  const longestFirst = games.toSorted((a, b) => b.turns - a.turns);
  await page.button("Turns").dblclick();
  await page.shows("[aria-sort=descending]");
  await page.button("Next page").click();
  await firstListed(page, longestFirst[25]);
  assert.deepEqual(await listed(page), indices(longestFirst.slice(25, 50)));

  await page.locator("tbody tr").first().click();
  await page.shows(".counter", `0 / ${longestFirst[25].turns}`);
  await page.locator(".back-link").click();
  await firstListed(page, longestFirst[25]);

  const lost = longestFirst.filter(({ players, winners }) => players[winners[0]] !== "euclid");
  await page.getByLabel("Show").selectOption("Games that euclid lost");
  await firstListed(page, lost[0]);
  assert.deepEqual(await listed(page), indices(lost.slice(0, 25)));
  await page.getByLabel("Show").selectOption("Games of euclid");
  await page.shows(".pager", "of 3");
});

test("a replay steps, scrubs and plays to the recorded result", async (t) => {
  const server = await serve(t, "web games.jsonl");
  const page = await open(t, `${server.base}/#/labyrinth/file-1-0`, {
    reducedMotion: "no-preference",
  });
  await page.shows(".observer", "euclid to move");
  assert.equal(await page.locator(".board .goal").count(), 2);
  const start = await boardOf(page);

  await page.button("Next").click();
  await page.shows(".observer", "riemann to move");
  assert.notDeepEqual(await boardOf(page), start);
  await page.press("ArrowLeft");
  await page.shows(".observer", "euclid to move");
  assert.deepEqual(await boardOf(page), start);

  await page.getByLabel("Position").fill("4");
  await page.shows(".about", "round 3");
  await page.button("Back").click();
  await page.press("+", "+", "+", "+", " ");
  await page.shows(".result", `${games[0].players[games[0].winners[0]]} wins`);
});

test("a saved state resumes in xgames, and can be played on (Firefox too)", async (t) => {
  const server = await serve(t, "web games.jsonl");
  const page = await open(t, `${server.base}/#/labyrinth/file-1-0?frame=3`);
  await page.shows(".observer", "riemann to move");
  const board = await boardOf(page);
  const { text } = await download(page, () => page.press("s"));

  const specs = '[["riemann", "Riemann"], ["euclid", "Euclid"]]';
  const winners = maze("labyrinth harness xgames", specs + text);
  assert.deepEqual(JSON.parse(winners), [games[0].players[games[0].winners[0]]]);

  await upload(page, write("saved.json", text));
  await page.shows(".observer", "Player 1 to move");
  await page.button("Play from here").click();
  await page.locator("dialog select").last().selectOption({ label: "riemann" });
  await page.button("Start").click();
  await page.shows("[data-phase=slide]");
  assert.deepEqual(await boardOf(page), board);
  await followHints(page);
});

test("names full of markup are shown as text", async (t) => {
  const header = JSON.stringify({ ...JSON.parse(lines[0]), settings: null });
  const game = JSON.stringify({ ...games[0], players: [MARKUP, MARKUP] });
  const name = MARKUP.replace("/", "");
  const page = await open(t, (await serve(t, "web")).url);
  await upload(page, write(name, `${header}\n${game}\n`));
  await page.shows("h1", "<img src=x");
  await page.shows(".standing", MARKUP);
  await page.locator("tbody tr", { hasText: MARKUP }).click();
  await page.shows(".player", MARKUP);
  await page.press("End");
  await page.shows(".result", `${MARKUP}#1 wins`);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("a damaged record shows what comes before the damage, and says where that is", async (t) => {
  const forged = JSON.stringify({ ...games[2], turns: games[2].turns + 1 });
  write("forged.jsonl", `${[...lines.slice(0, 3), forged, lines[4]].join("\n")}\n`);
  const page = await open(t, (await serve(t, "web forged.jsonl")).url);
  await page.shows(".warning", "forged.jsonl, line 4: does not replay");
  assert.deepEqual(await listed(page), ["0", "1"]);

  await upload(page, write("torn.jsonl", `${lines[0]}\n${lines[1]}\n${lines[2].slice(0, 40)}`));
  await page.shows(".warning", "torn.jsonl, line 3: the last line is torn");
  await upload(page, write("notes.txt", "hello"));
  await dismiss(page, "choose a record file, a saved state or a maze");
});

test("a harness prints its result with no page open, and still shows the game", async (t) => {
  const specs = '[["ada", "Euclid"], ["bob", "Riemann", "takeTurn"]]';
  const server = await serve(
    t,
    "labyrinth harness xbad --watch --timeout 170",
    specs + (await firstState(t)),
  );
  await server.says(/\[\["ada"\],\["bob"\]\]/);
  await server.says(/Ctrl-C/);
  const page = await open(t, server.url);
  await page.shows(".player", "ada");
  await page.press("End");
  await page.shows(".result", "ada wins");
  await page.shows(".player[data-ejected]", "ejected in take-turn: crash");
  assert.equal(await server.stop(), 0);
});

test("serve shows one live game after another", async (t) => {
  const command = "labyrinth serve --port 0 --bot euclid --wait 0 --timeout 170 --seed 1 --watch";
  const server = await serve(t, command);
  const [, address] = await server.says(/listening on (\S+)/);
  const page = await open(t, server.url);
  for (const bot of ["riemann", "random"]) {
    await page.shows(".notice", "Waiting for a game");
    maze(`labyrinth connect ${address} --bot ${bot}`);
    await page.shows(".player", bot);
    await page.press(..."++++++++");
    await page.getByRole("link", { name: "Watch the next game" }).click();
  }
  await page.getByRole("link", { name: "Watch", exact: true }).click();
  await page.shows(".card-list a", /random vs euclid.*7×7.*won/);
});

test("the shortcuts still work after a click on any control", async (t) => {
  const server = await serve(t, "web games.jsonl");
  const page = await open(t, `${server.base}/#/labyrinth/file-1-0`);
  for (const control of [page.getByLabel("Speed"), page.button("Save"), page.button("Next")]) {
    await control.click();
    await page.press("Home", "ArrowRight", "ArrowRight");
    await page.shows(".counter", /^2 \//);
    await page.press(" ");
    await page.button("Pause").click();
  }
});

test("files can be dropped anywhere, several at once, and a folder is explained", async (t) => {
  const page = await open(t, (await serve(t, "web")).url);
  await page.shows(".game");
  const files = [join(folder, "games.jsonl"), write("copy.jsonl", lines.join("\n")), folder];
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await browser.send("Input.dispatchDragEvent", { type, x: 5, y: 100, data });
  }
  await dismiss(page, "a folder; drop the files in it");
  await page.shows(".card-list a", "games.jsonl");
  await page.shows(".card-list a", "copy.jsonl");
});

test("a bad address is explained in words", async (t) => {
  const { base } = await serve(t, "web games.jsonl");
  const page = await open(t, `${base}/`);
  for (const path of ["labyrinth/x", "files/x", "files/1?page=-1", "run/file-1", "nowhere"]) {
    await page.goto(`${base}/#/${path}`);
    await page.shows(".notice", "There is nothing at this address.");
    await page.button("Back to the start").click();
    await page.shows(".game");
  }
});

test("a game is no longer called live once its server has stopped", async (t) => {
  const server = await serve(t, ["web", "--bot", "slow=sleep 600", "--timeout", "600"]);
  const start = { deal: { rows: 7, columns: 7, goals: 0 } };
  await fetch(`${server.base}/api/labyrinth`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ start, seats: [0, 0] }),
  });
  const page = await open(t, `${server.base}/#/labyrinth/game-1`);
  await page.shows(".live");
  await server.stop();
  await page.locator(".live").waitFor({ state: "hidden" });
});

test("one shard of a match carries the warnings of report", async (t) => {
  maze(
    "labyrinth match --bot euclid --bot riemann --games 8 --seed 1 --shard 1/2 --out shard.jsonl",
  );
  const server = await serve(t, "web shard.jsonl");
  const [, warning] = await server.says(/warning: (.*shard.*)\n/);
  await (await open(t, server.url)).shows(".warning", warning);
});

test("what a bot wrote is shown with the turn during which it wrote it", async (t) => {
  const output = [
    { seat: 1, after: 1, text: `${MARKUP}\n` },
    { seat: 1, after: 2, text: "a new goal\n" },
    { seat: 0, after: 2, text: "later\n" },
  ];
  write("talk.jsonl", `${lines[0]}\n${JSON.stringify({ ...games[0], stderr: output })}\n`);
  const page = await open(
    t,
    `${(await serve(t, "web talk.jsonl")).base}/#/labyrinth/file-1-0?frame=2`,
  );
  await page.shows(".output li[aria-current]", MARKUP);
  await page.shows(".output li[aria-current]", /^2.*a new goal$/s);
  assert.equal(await page.locator(".output li").count(), 1);
  await page.press("ArrowRight");
  await page.shows(".output li[aria-current]", "later");
});

test("a state that was saved at the end names its winner, and another offers a bot for each seat", async (t) => {
  maze("labyrinth match --bot euclid --bot riemann --games 2 --seed 1 --out ended.jsonl");
  const { base } = await serve(t, "web ended.jsonl");
  const game = `${base}/api/labyrinth/file-1-0`;
  const { steps, result } = await (await fetch(game)).json();
  for (const [name, frame] of Object.entries({ last: steps.length, first: 0 })) {
    write(`${name}.json`, await (await fetch(`${game}/frames/${frame}/state`)).text());
  }
  const states = (await serve(t, "web last.json first.json")).base;
  const page = await open(t, `${states}/#/files/1`);
  await page.shows(".result", `Player ${result.winners[0] + 1} wins`);
  await page.goto(`${states}/#/files/2`);
  await page.shows(".observer", "to move");
  await page.button("Play from here").click();
  await page.shows(".play-on");
  assert.equal(await page.locator(".play-on .warning").count(), 0);
  await page.button("Start").click();
  await page.shows("[data-phase=slide]");
});

test("a live game is still followed after a reload, unless it was paused", async (t) => {
  const { base } = await serve(t, ["web", "--bot", "slow=sleep 600", "--timeout", "600"]);
  const start = { deal: { rows: 7, columns: 7, goals: 0 } };
  const [headers, body] = [{ "content-type": "application/json" }, { start, seats: [0, 1] }];
  await fetch(`${base}/api/labyrinth`, { method: "POST", headers, body: JSON.stringify(body) });
  const page = await open(t, `${base}/#/labyrinth/game-1`);
  await page.button("Pause").waitFor();
  await until(() => /speed=/.test(page.url()) && !/frame=/.test(page.url()));
  await page.reload();
  await page.button("Pause").click();
  await until(() => /frame=/.test(page.url()));
  await page.reload();
  await page.shows(".observer", "Waiting for slow");
  await page.button("Play").waitFor();
});

test("playing on from a record asks who replaces a bot that is not offered", async (t) => {
  const header = JSON.stringify({ ...JSON.parse(lines[0]), settings: null });
  write("others.jsonl", `${header}\n${JSON.stringify({ ...games[0], players: ["ada", "bob"] })}\n`);
  const page = await open(t, `${(await serve(t, "web others.jsonl")).base}/#/labyrinth/file-1-0`);
  await page.button("Play from here").click();
  await page.shows("dialog .warning", "does not offer bob");
});
