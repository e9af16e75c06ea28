import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ANIMATED,
  boardOf,
  dismiss,
  folder,
  followHints,
  MARKUP,
  maze,
  open,
  overflowing,
  recordResponses,
  serve,
  until,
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
  const { page } = await yourTurn(t, PLAY, ANIMATED);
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

test("a turn is made by keyboard alone, and a reload resumes the game (Firefox too)", async (t) => {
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

  const url = `${server.base}/api/labyrinth/game-1/frames/2`;
  const frame = await (await fetch(url)).json();
  const send = (to, turn) =>
    fetch(to, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(turn),
    });
  assert.equal((await send(url, { slide: frame.forbidden, rotation: 0, to: 0 })).status, 422);
  assert.equal((await send(url.replace(/2$/, "0"), "pass")).status, 409);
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
  const saved = await fetch(`${server.base}/api/labyrinth/game-1/frames/0/state`);
  assert.equal(saved.status, 409);
});

test("the lobby deals the chosen game against a command, whose words stay text", async (t) => {
  write("rogue.sh", `seq -f "line %g" 30 39 >&2; cat >&2 <<'END'\n${MARKUP}\nEND\n`);
  const server = await serve(t, ["web", "--bot", "rogue=sh rogue.sh", "--timeout", "170"]);
  const page = await open(t, server.url);
  // The form offers no such board, but the server's refusal must still be shown.
  const tiny = { start: { deal: { rows: 2, columns: 2, goals: 0 } }, seats: [null, 0] };
  await page.route("**/labyrinth", (route) => route.continue({ postData: tiny }), { times: 1 });
  await page.button("Play Labyrinth").click();
  await dismiss(page, "use a larger board");

  await page.getByLabel("Rows").fill("5");
  await page.getByLabel("Columns").fill("6");
  await page.button("Play Labyrinth").dblclick();
  await page.shows(".about", "5×6");
  await page.shows("[data-phase=slide]");
  await page.shows(".player[data-ejected] .failure > pre", MARKUP);
  await page.getByText("more lines").click();
  await followHints(page);
  await page.shows(".result", "You win");
  await page.shows("details[open]", "line 39");
  await page.button("Review").click();
  await page.shows(".observer");
  await page.press("End");
  await page.shows(".output", "line 30");

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.shows(".card-list a", /5×6 · \d+ turns? · human won/);
  assert.equal(await page.locator(".card-list a").count(), 1);
  assert.equal(await page.getByLabel("Columns").inputValue(), "6");
});

test("Ctrl-C ends a bot that is stuck, and leaves no empty record", async (t) => {
  write("stuck.sh", "echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600\n");
  const command = ["labyrinth", "play", "--bot", "stuck=sh stuck.sh", "--timeout", "600"];
  const server = await serve(t, [...command, "--out", "unfinished.jsonl"]);
  await until(() => existsSync(join(folder, "pid")));
  assert.equal(await server.stop(), 0);
  const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
  assert.throws(() => process.kill(pid, 0), { code: "ESRCH" });
  assert(!existsSync(join(folder, "unfinished.jsonl")));
});

test("the largest board fits a phone, and can be magnified", async (t) => {
  const phone = { viewport: { width: 320, height: 740 }, hasTouch: true, colorScheme: "dark" };
  const { page } = await yourTurn(t, "labyrinth play --size 64x64 --seed 1", phone);
  const width = async () => (await page.locator(".board").boundingBox()).width;
  const whole = await width();
  await page.button("Zoom in").tap();
  assert.equal(await width(), 2 * whole);
  assert.deepEqual(await overflowing(page), []);
});

test("keys during an animation count in order, on what the board then offers", async (t) => {
  const { page } = await yourTurn(t, PLAY, ANIMATED);
  for (let arrow = 0; arrow < 4; arrow++) {
    await page.press(
      ..."ArrowDown "
        .repeat(arrow + 1)
        .trim()
        .split(" "),
      "Enter",
    );
    await page.shows("[data-phase=walk], [data-phase=stuck]");
    for (const key of ["Enter", "r", "Enter"]) await page.keyboard.press(key, { delay: 130 });
    await page.shows("[data-phase=ready], [data-phase=stuck]");
    const state = await page.evaluate(() => ({
      isReady: document.querySelector("[data-phase=ready]") !== null,
      isOffered: document.querySelector(".destination[data-chosen]") !== null,
    }));
    assert.equal(state.isReady, state.isOffered);
    await page.press("Escape", "Escape", "Escape");
    await page.shows("[data-phase=slide]");
  }
  assert.equal(await page.locator(".steps li").count(), 0);
});

test("Enter straight after a hint commits that hint", async (t) => {
  const { server, page } = await yourTurn(t, PLAY, ANIMATED);
  const game = `${server.base}/api/labyrinth/game-1`;
  const hint = await (await fetch(`${game}/frames/0/hint`)).json();
  await page.press("ArrowDown", "h", "Enter");
  await page.shows(".steps li");
  assert.deepEqual((await (await fetch(game)).json()).steps[0].choice, hint);
});

test("a second tab follows the first, and is told when its turn comes too late", async (t) => {
  const { server, page } = await yourTurn(t, PLAY, ANIMATED);
  const other = await open(t, server.url, ANIMATED);
  await other.getByLabel("Slide row 2 right").click();
  await other.shows(".tile[data-lit]");
  await page.press("p", "Enter");
  for (const tab of [page, other]) await tab.shows(".about:has(~ * [data-phase=slide])", "round 2");
  await other.mouse.move(0, 0);
  assert.deepEqual(await boardOf(other), await boardOf(page));

  let resolve;
  const isPlayed = new Promise((wake) => {
    resolve = wake;
  });
  await other.route("**/frames/2", async (route) => route.continue(await isPlayed));
  await other.press("h", "Enter");
  await other.shows(".turn", "Sending");
  await page.press("p", "Enter");
  await page.shows(".about", "round 3");
  resolve();
  await dismiss(other, "another tab had played it already");
  await other.shows(".about", "round 3");
});

test("a turn outlasts a lost connection, but never reaches a restarted server", async (t) => {
  const { server, page } = await yourTurn(t);
  await page.press("p");
  await page.shows("[data-phase=pass]");
  await page.context().setOffline(true);
  await page.press("Enter");
  await page.shows(".offline", "Cannot reach maze");
  await page.context().setOffline(false);
  await page.shows(".about", "round 2");
  assert(await page.locator(".offline").isHidden());

  await server.stop();
  await page.shows(".offline");
  const again = await serve(t, `${PLAY} --port ${new URL(server.url).port}`);
  await page.shows(".notice", "has been restarted");
  assert.deepEqual((await (await fetch(`${again.base}/api/labyrinth/game-1`)).json()).steps, []);
});

test("a refused turn says why, and can be made again", async (t) => {
  const { page } = await yourTurn(t);
  const refuse = (route) => route.fulfill({ status: 500, body: "no luck" });
  await page.route("**/frames/0", refuse, { times: 1 });
  await page.press("p", "Enter");
  await dismiss(page, "Your turn was not played: no luck");
  await page.shows("[data-phase=slide]");
  await page.press("p", "Enter");
  await page.shows(".about", "round 2");
});

test("a player can resign, and is told if the game cannot be recorded", async (t) => {
  execFileSync("mkfifo", ["pipe"], { cwd: folder });
  const reader = once(spawn("head", ["-n1", "pipe"], { cwd: folder }), "close");
  const { page } = await yourTurn(t, `${PLAY} --out pipe`);
  await reader;
  await page.button("Resign").click();
  await page.button("Commit").click();
  await page.shows(".result", "riemann wins");
  await page.shows(".player[data-ejected]", "Resigned");
  await page.shows(".result .warning", "The game is not recorded");
});

test("a bot that is slow to start is named as the one that is awaited", async (t) => {
  const server = await serve(t, [
    "labyrinth",
    "play",
    "--bot",
    "slow=sleep 600",
    "--timeout",
    "600",
  ]);
  await (await open(t, server.url)).shows(".turn h2", "Waiting for slow");
});

test("a bot called human is never taken for the person", async (t) => {
  const server = await serve(t, ["labyrinth", "play", "--bot", "human=true"]);
  const { players } = await (await fetch(`${server.base}/api/labyrinth/game-1`)).json();
  assert.deepEqual(
    players.map(({ name }) => name),
    ["human", "human#2"],
  );
});

test("the last player left is told how to finish", async (t) => {
  const { page } = await yourTurn(t, ["labyrinth", "play", "--bot", "quitter=true"]);
  await page.shows(".actions .warning", "Pass to end the game");
  await page.press("p", "Enter");
  await page.shows(".result", "You win");
});

test("the lobby offers only boards with room for every player", async (t) => {
  const page = await open(t, (await serve(t, "web")).url);
  const columns = page.getByLabel("Columns");
  await page.getByLabel("Rows").fill("3");
  await columns.fill("3");
  await page.button("Play Labyrinth").click();
  assert(await columns.evaluate((input) => input.validity.rangeUnderflow));
  await page.button("Add an opponent").click();
  assert.equal(await columns.inputValue(), "6");
  await page.button("Play Labyrinth").click();
  await page.shows(".about", "3×6");
});
