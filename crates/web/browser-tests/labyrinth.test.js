import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  boardOf,
  folder,
  followHints,
  MARKUP,
  maze,
  open,
  recordResponses,
  serve,
  write,
} from "./harness.js";

const PLAY = "labyrinth play --bot riemann --seed 3 --goals 4";

async function yourTurn(t, command = PLAY, options = {}) {
  const server = await serve(t, command);
  const page = await open(t, server.url, options);
  await page.shows("[data-phase=slide]");
  return { server, page };
}

test("a whole game ends with a result, and is recorded", async (t) => {
  const { server, page } = await yourTurn(t, `${PLAY} --out played.jsonl`);
  await followHints(page);

  const record = JSON.parse(readFileSync(join(folder, "played.jsonl"), "utf8").split("\n")[1]);
  assert.deepEqual(record.players, ["human", "riemann"]);
  const headline = ["You win", "riemann wins"][record.winners[0]];
  assert.equal(await page.locator(".result h2").textContent(), headline);
  assert.match(await page.locator(".result p").textContent(), /got home/);
  assert.equal(await page.locator(".steps li").count(), record.turns);

  await page.button("Play again").click();
  await page.shows(".about", "7×7 · round 1 · 4 goals to come");
  assert.equal(await server.stop(), 0);
  assert.equal(JSON.parse(maze("report played.jsonl --json")).games, 1);
});

test("an arrow previews its slide, and a turn can be taken back", async (t) => {
  const { page } = await yourTurn(t, PLAY, { reducedMotion: "no-preference" });
  const before = await boardOf(page);
  await page.getByLabel("Slide row 2 right").hover();
  await page.shows(".tile[data-lit]");
  assert.notDeepEqual((await boardOf(page)).tiles, before.tiles);

  await page.button("Hint").click();
  await page.shows("[data-phase=ready]");
  await page.button("Take back").click();
  await page.shows("[data-phase=walk]");
  assert(await page.button("Commit").isDisabled());
  await page.locator(".destination").first().click();
  await page.shows("[data-phase=ready]");
  await page.press("Escape", "Escape");
  await page.shows("[data-phase=slide]");
  assert.deepEqual(await boardOf(page), before);
  assert.equal(await page.locator(".steps li").count(), 0);
});

test("a turn is made by keyboard alone, and a reload resumes the game", async (t) => {
  const { page } = await yourTurn(t);
  await page.press("r", "ArrowDown", "ArrowDown", "Enter");
  await page.shows(".destination:focus");
  await page.press("ArrowRight", "Enter");
  await page.shows("[data-phase=ready]");
  await page.press("Enter");
  await page.shows(".about", "round 2");
  await page.shows("[data-phase=slide]");
  assert.match(await page.locator(".steps li").first().textContent(), /^1Row 2/);

  const before = await boardOf(page);
  await page.reload();
  await page.shows("[data-phase=slide]");
  assert.deepEqual(await boardOf(page), before);
});

test("the undo is shown as forbidden, and no illegal turn is accepted", async (t) => {
  const { server, page } = await yourTurn(t);
  await page.press("p", "Enter");
  await page.shows(".steps li", "Pass");
  await page.shows("[data-phase=slide]");
  const forbidden = page.locator(".arrow[data-forbidden]");
  await forbidden.click({ force: true });
  await page.shows("[data-phase=forbidden]", "undo the last slide");
  assert.equal(await page.locator(".destination").count(), 0);

  const url = `${server.origin}/api/labyrinth/game-1/frames/2`;
  const frame = await (await fetch(url)).json();
  const send = (to, turn) =>
    fetch(to, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(turn),
    });
  assert.equal((await send(url, { slide: frame.forbidden, rotation: 0, to: 0 })).status, 422);
  assert.equal((await send(url.replace(/2$/, "0"), null)).status, 409);
  assert.deepEqual(await (await fetch(url)).json(), frame);
});

test("an opponent's goal never reaches the page during play", async (t) => {
  const { server, page } = await yourTurn(t);
  const replies = recordResponses(page);
  await page.reload();
  await page.shows("[data-phase=slide]");
  await page.press("h");
  await page.shows("[data-phase=ready]");
  await page.button("Commit").click();
  await page.shows(".about", "round 2");

  const pieces = (await replies()).flatMap((reply) => reply?.scene?.pieces ?? []);
  const told = new Set(pieces.map((piece) => `${piece.seat}: ${Object.keys(piece)}`));
  assert.deepEqual([...told], ["0: seat,at,home,treasures,goal", "1: seat,at,home,treasures"]);
  assert.equal(await page.locator(".board .goal").count(), 1);
  const saved = await fetch(`${server.origin}/api/labyrinth/game-1/frames/0/state`);
  assert.equal(saved.status, 409);
});

test("the lobby deals the chosen game against a command, whose words stay text", async (t) => {
  write("rogue.sh", `cat >&2 <<'END'\n${MARKUP}\nEND\n`);
  const server = await serve(t, ["web", "--bot", "rogue=sh rogue.sh", "--timeout", "170"]);
  const page = await open(t, server.url);
  await page.getByLabel("Rows").fill("2");
  await page.getByLabel("Columns").fill("2");
  await page.button("Play Labyrinth").click();
  await page.shows(".toast", "use a larger board");
  await page.button("Dismiss").click();

  await page.getByLabel("Rows").fill("5");
  await page.getByLabel("Columns").fill("6");
  await page.button("Play Labyrinth").click();
  await page.shows(".about", "5×6");
  await followHints(page);
  await page.shows(".result", "You win");
  await page.shows(".player[data-ejected]", MARKUP);
});

test("Ctrl-C ends a bot that is stuck, and leaves no empty record", async (t) => {
  write("stuck.sh", "echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600\n");
  const command = ["labyrinth", "play", "--bot", "stuck=sh stuck.sh", "--timeout", "600"];
  const server = await serve(t, [...command, "--out", "unfinished.jsonl"]);
  while (!existsSync(join(folder, "pid"))) await new Promise((wake) => setTimeout(wake, 20));
  assert.equal(await server.stop(), 0);
  const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
  assert.throws(() => process.kill(pid, 0), { code: "ESRCH" });
  assert(!existsSync(join(folder, "unfinished.jsonl")));
});

test("the largest board fits a phone, and can be magnified", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };
  const { page } = await yourTurn(t, "labyrinth play --size 64x64 --seed 1", phone);
  const width = async () => (await page.locator(".board").boundingBox()).width;
  const whole = await width();
  await page.button("Zoom in").tap();
  assert.equal(await width(), 2 * whole);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
