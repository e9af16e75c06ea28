// For every sort of record, the page must give the figures, numbers and names of the commands.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, maze, mmsScript, open, openField, serve, write } from "./harness.js";

const words = (text, ...more) => [...text.split(" "), ...more];
const json = (command) => JSON.parse(maze(`${command} --json`));
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;

function rowsOf(file) {
  const [titles, ...rows] = maze(`report ${file} --csv`).trim().split("\n");
  const named = (row) => row.split(",").map((cell, index) => [titles.split(",")[index], cell]);
  return rows.map((row) => Object.fromEntries(named(row)));
}

/** The page's table, as an object for each row. */
async function tableOf(page) {
  await page.shows("tbody tr");
  return page.locator("table").evaluate(({ rows: [head, ...rows] }) => {
    const named = (cell) => [head.cells[cell.cellIndex].textContent, cell.textContent];
    return rows.map((row) => Object.fromEntries([...row.cells].map(named)));
  });
}

/** Writes the games of a match as games played one by one, each changed by `change`. */
function oneByOne(name, change) {
  const lines = readFileSync(join(folder, "duel.jsonl"), "utf8").trim().split("\n");
  const [header, ...games] = lines.map((line) => JSON.parse(line));
  const singles = games.map(({ index, deal, ...game }) => ({ ...game, ...change(index) }));
  // Between namesakes, the two games of a deal would be copies.
  const entries = [{ ...header, settings: null }, ...singles.filter((_, index) => index % 2)];
  write(name, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
}

const MATCH = "labyrinth match --size 5x5 --seed 1";
maze(`${MATCH} --games 24 --out duel.jsonl`);
maze(`${MATCH} --games 24 --bot euclid --bot euclid --bot riemann --shard 2/2 --out shard.jsonl`);
maze(words(`${MATCH} --games 6 --out setup.jsonl --bot euclid --bot random --bot`, "gone=true"));
oneByOne("hosted.jsonl", (index) => ({ hosted: { number: 23 - index, ids: [] } }));
oneByOne("twins.jsonl", () => ({ players: ["euclid", "euclid"] }));

for (const file of ["duel", "shard", "setup", "hosted", "twins"].map((it) => `${it}.jsonl`)) {
  test(`the games of ${file} are shown as the commands show them`, async (t) => {
    const [{ bots }, rows] = [json(`report ${file}`), rowsOf(file)];
    const page = await open(t, (await serve(t, `web ${file}`)).url);
    const table = await tableOf(page);
    assert.deepEqual(
      table.map(({ Game, Turns }) => [Game, Turns]).sort(),
      rows.map(({ index, turns }) => [index, tenths(turns)]).sort(),
    );
    for (const { label, rank, score, games } of bots) {
      const card = page.locator(".standing", { has: page.getByTitle(label, { exact: true }) });
      assert.equal(await card.locator("strong").textContent(), percent(score));
      assert.equal((await card.textContent()).match(/Rank (\d+)/)?.[1], rank?.toString());
      assert.equal(table.filter((row) => row.Players.split(" vs ").includes(label)).length, games);
    }

    const worst = json(`labyrinth analyse ${file}`).bots.flatMap((bot) => bot.costliest)[0];
    const { players, turns } = json(`labyrinth analyse ${file} --only ${worst.game}`);
    await page.getByRole("link", { name: String(worst.game), exact: true }).click();
    await page.shows(".counter", `0 / ${tenths(turns.length)}`);
    assert((await page.title()).startsWith(players.join(" vs ")));
    await page.shows(".analysis", /[Mm]istake/);
    await page.press("End");
    await page.shows(".counter", `${turns.length} / `);
    await page.press("m");
    const first = turns.find(({ grade }) => grade);
    await page.shows(".comment", `Turn ${first.turn} (${players[first.seat]})`);
    await page.shows(".counter", `${first.turn - 1} / `);
    // This fails for a name or a turn that `input` does not know.
    maze(`input ${file} --only ${worst.game} --turn ${first.turn} --bot ${players[first.seat]}`);
  });
}

write("field.txt", openField(5));
const DIAGONAL = ["moveForwardHalf", "turnRight45", "'moveForwardHalf 3'"];
write("diagonal.sh", mmsScript(DIAGONAL).replace("3'", "3'; read _"));
maze("mouse generate --kind contest --count 4 --seed 1 --out walls");
const RUN = "mouse run --seed 1 --bot flood-fill --bot left-wall --bot racer walls";
maze(`${RUN} --shard 2/2 --out slice.jsonl`);
maze(`${RUN} --until exit --out exit.jsonl`);
maze(`${RUN} --contest apec --out contest.jsonl`);
maze(words("mouse run field.txt --out diagonal.jsonl --bot", "diagonal=sh diagonal.sh"));

for (const file of ["slice", "exit", "contest", "diagonal"].map((it) => `${it}.jsonl`)) {
  test(`the runs of ${file} are shown as the commands show them`, async (t) => {
    const { bots, measure } = json(`report ${file}`);
    const format = measure === "contest" ? (seconds) => seconds.toFixed(3) : tenths;
    const page = await open(t, (await serve(t, `web ${file}`)).url);
    const table = await tableOf(page);
    assert.deepEqual(
      table.map(({ Run, Bot }) => [Run, Bot]),
      rowsOf(file).map(({ index, bot }) => [index, bot]),
    );
    for (const [index, { rank, score, contest, mean_moves, worst }] of bots.entries()) {
      const card = page.locator(".standing").nth(index);
      const shownRank = (await card.textContent()).match(/Rank (\d+)/)?.[1];
      assert.equal(shownRank, bots.length > 1 ? String(rank) : undefined);
      if (contest) await page.shows("p", "Contests under apec");
      assert.equal(await card.locator("strong").textContent(), format(score));
      const hasMeans = (contest ? contest.mean_best_run : mean_moves) !== null;
      assert.equal(/Best run|Moves/.test(await card.textContent()), hasMeans);
      for (const run of worst) {
        const row = table.find(({ Run }) => Run === String(run.index));
        assert.equal(row.Extra, run.extra === null ? "–" : format(run.extra));
        const scores = { moves: undefined, score: format(run.score), contest: format(run.cost) };
        assert.equal(row.Score, scores[measure]);
      }
    }
    if (measure === "contest") return;
    await page.locator("tbody a").first().click();
    await page.shows("main", `The shortest route takes ${table[0].Shortest} move`);
  });
}

test("on a phone, a list keeps its file's name and its digits, and a rival can be chosen", async (t) => {
  const deep = "a-folder-with-a-long-name/and-another-with-a-longer-name";
  mkdirSync(join(folder, deep), { recursive: true });
  const bots = ["first", "second"].flatMap((it) => ["--bot", `${it}-bot-with-a-long-name=true`]);
  maze([
    "labyrinth",
    "match",
    ...bots,
    "--bot",
    "euclid",
    "--games",
    "3",
    "--out",
    `${deep}/games.jsonl`,
  ]);
  maze([
    "mouse",
    "run",
    write("open.txt", openField(5)),
    "--bot",
    "flood-fill",
    "--out",
    `${deep}/runs.jsonl`,
  ]);
  const { url, base } = await serve(t, `web ${deep}/games.jsonl ${deep}/runs.jsonl`);
  const page = await open(t, url, { viewport: { width: 360, height: 700 } });
  const box = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((it) => it.getBoundingClientRect().toJSON());
  const [name, room] = [await box(".card-list bdi"), await box(".card-list .path")];
  assert(name.left < room.left && name.right <= room.right + 1);

  await page.goto(`${base}/#/files/1`);
  assert((await box("tbody td:last-child")).right <= (await box(".scroller")).right + 1);
  await page.goto(`${base}/#/run/file-2-0`);
  assert((await box(".replay .field > span")).width > 60);
  assert((await box(".replay .field > select")).width > 110);
});

test("a list of contests fits at every width, with its mazes, and its parts add up", async (t) => {
  const file = write("alljapan-045-2024-exp-fin.txt", openField(5));
  maze(words(`${RUN} --contest apec --out wide.jsonl`, file));
  const page = await open(t, (await serve(t, "web wide.jsonl")).url);
  for (const row of await tableOf(page)) {
    const parts = ["Best run", "Search penalty", "Touch penalty"].map((it) => parseFloat(row[it]));
    if (row["Best run"] !== "–") assert.equal(parts.reduce((a, b) => a + b).toFixed(3), row.Score);
  }
  for (const width of [1920, 1366, 1000, 800, 390]) {
    await page.setViewportSize({ width, height: 800 });
    assert(
      await page.locator(".scroller").evaluate((it) => it.scrollWidth <= it.clientWidth),
      `${width}`,
    );
    assert((await page.locator("tbody .path").first().boundingBox()).width > 70, `${width}`);
  }
});

test("on a phone, a list of runs shows a long name and a maze's file name whole", async (t) => {
  const file = write("alljapan-044-2023-exp-fin.txt", openField(5));
  const bot = "bumpy_mouse_v2=true";
  maze(["mouse", "run", file, "--bot", bot, "--contest", "apec", "--out", "phone.jsonl"]);
  const phone = { viewport: { width: 390, height: 844 } };
  const page = await open(t, (await serve(t, "web phone.jsonl")).url, phone);
  await page.shows("tbody tr");
  assert.equal(await page.locator("tbody strong").evaluate((it) => it.getClientRects().length), 1);
  assert((await page.locator("tbody .path").boundingBox()).width > 250);
  assert(await page.locator(".scroller").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("on a phone, a winner's name is whole, and Ejected is left out if nobody was", async (t) => {
  maze(`${MATCH} --games 2 --bot lookahead --bot random --out whole.jsonl`);
  const phone = { viewport: { width: 390, height: 844 } };
  const page = await open(t, (await serve(t, "web whole.jsonl")).url, phone);
  assert(!("Ejected" in (await tableOf(page))[0]));
  const winner = page.locator("tbody strong", { hasText: "lookahead" }).first();
  assert.equal(await winner.evaluate((it) => it.getClientRects().length), 1);
});
