import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, maze, mmsScript, open, recordResponses, serve, until, write } from "./harness.js";
import { read, STARTER, workbench } from "./workbench.js";

function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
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

test("a recorded run opens on the workbench, which says when its bot is not offered", async (t) => {
  maze(["mouse", "run", "field.txt", "--bot", `old=${STARTER}`, "--out", "old.jsonl"]);
  const page = await open(t, `${(await serve(t, "web old.jsonl")).base}/#/run/file-1-0`);
  await page.button("Workbench").click();
  await page.shows(".workbench", "field.txt · 8×8");
  await page.shows(".warning", "The bot old is not offered here");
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
