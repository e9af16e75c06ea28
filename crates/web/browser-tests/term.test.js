// A league's whole term, from roster to marks, as its organiser and its class would run it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  download,
  folder,
  maze,
  open,
  overflowing,
  pickFile,
  recordResponses,
  serve,
  shell,
  until,
  write,
} from "./harness.js";

const [ADA, BOB, EVE] = [1, 2, 3].map((team) => `Introduction to Robotics, Tuesday, team ${team}`);
const ROSTER = `Name,ID,Email
"${ADA}",u70001,ada@uni.example
"${BOB}",u70002,bob@uni.example
"${EVE}",u70003,eve@uni.example
`;

/** It writes to standard error, and fails once the league's timeout is 59 seconds. */
const FRAGILE = `import os, sys
print("PRIVATE note", file=sys.stderr, flush=True)
if os.environ["MAZE_TIMEOUT"] == "59": sys.exit("PRIVATE failure")
`;

const GAMES = {
  labyrinth: {
    options: "--goals 1 --rounds 30",
    house: "lookahead",
    list: "Games",
    finalGames: 120,
  },
  mouse: { options: "--max-actions 4000", house: "scout", list: "Runs", finalGames: 240 },
};

const upload = (page, name, source) => pickFile(page, "Upload a bot", write(name, source));
const cells = (page, table, title) => page.locator(`[aria-label='${table}'] [data-title=${title}]`);
const nav = (page, name) => page.locator("nav").getByRole("link", { name }).click();

/** Does what loads a list of games, and waits until its rows have been replaced. */
async function reload(page, action) {
  const row = await page
    .locator("section:has(.table-controls label) tbody tr")
    .last()
    .elementHandle();
  await action();
  await row.waitForElementState("hidden");
}

for (const [game, { options, house, list, finalGames }] of Object.entries(GAMES)) {
  test(`a term of ${game}, from roster to marks`, async (t) => {
    const league = (command, ...words) => maze(["league", command, game, ...words]);
    league("new", "--game", game, ...`${options} --timeout 60 --time 600+1`.split(" "));
    league("set", "--deadline", "2099-05-17T23:59Z");
    league("add", "par", "--house", house);
    const { url } = await serve(t, `league serve ${game} --port 0 --threads 1`);
    const links = league("add", "--roster", write("class.csv", ROSTER)).match(/http:[^\s,"]+/g);
    const visitor = await open(t, `${url}#/rules`, { viewport: { width: 360, height: 740 } });
    const toldToVisitor = recordResponses(visitor);

    // The page has the rules, a starter, and a command that rehearses it.
    const ada = await open(t, links[0], { timezoneId: "Europe/Paris", locale: "en-GB" });
    ada.on("dialog", (dialog) => dialog.accept());
    await ada.shows("dd", "At most 60 s for one");
    await ada.shows("dd", /The deadline is .*18 May 2099 at 01:59:00 CEST/);
    if (game === "mouse") await ada.shows("dd", "ranks follow the mean score");
    const link = ada.getByRole("link", { name: "Download the Python starter" });
    const { name, text: starter } = await download(ada, () => link.click());
    const [writeIt, rehearse] = await ada.locator("dd pre").allTextContents();
    assert.match(rehearse, /--timeout 60.0 --time 600\+1/);
    assert.match(shell(`mkdir ${game}-ada; cd ${game}-ada; ${writeIt} && ${rehearse}`), /mine/);
    assert.equal(readFileSync(join(folder, `${game}-ada`, name), "utf8"), starter);
    assert.deepEqual(await overflowing(visitor), []);

    // Uploads are logged, and an entrant can go back to one.
    await upload(ada, "bot.py", "def (");
    await ada.shows("[role=status]", /Not entered.*SyntaxError/s);
    await upload(ada, "first.py", starter);
    await ada.shows("[role=status]", /Version 1 has entered.*Run as: python3 .\/first.py/s);
    await ada.locator(".rating-line").waitFor({ state: "attached" });
    await upload(ada, "second.py", FRAGILE + starter);
    await ada.shows("[role=status]", "Version 2 has entered.");
    await ada.button("Go back to version 1").click();
    await ada.shows("[role=status]", /Version 3 has entered.*Run as: python3 .\/first.py/s);
    const logged = ["first.py of version 1", "second.py", "first.py", "bot.py"];
    assert.deepEqual(await cells(ada, "Uploads", "File").allTextContents(), logged);
    // Each version has a line of its own, and no line slopes.
    await ada.waitForFunction(() =>
      /^M[^L]+M[^L]+$/.test(document.querySelector(".rating-line").getAttribute("d")),
    );

    // After the deadline only an extension lets an upload in.
    const [bob, eve] = [await open(t, links[1]), await open(t, links[2])];
    league("set", "--deadline", "2001-01-01T00:00Z");
    await bob.shows(".warning", /The deadline was \w+day, .*200[01]/);
    assert(await bob.button("Upload a bot").isDisabled());
    league("extend", "u70002", "2099-06-01T12:00Z");
    await bob.shows("p", "Your extension ends");
    await upload(bob, "bot.py", FRAGILE + starter);
    await bob.shows("[role=status]", "Version 1 has entered.");

    // Names that differ only at the end stay apart on a phone, with every figure.
    await nav(visitor, "Leaderboard");
    await visitor.shows("td", BOB);
    const isWhole = (all) => all.every((it) => it.clientWidth && it.scrollWidth <= it.clientWidth);
    assert(await visitor.locator("[aria-label=Leaderboard] td").evaluateAll(isWhole));
    assert.deepEqual(await overflowing(visitor), []);

    league("remove", "eve@uni.example");
    await eve.shows(".notice", "The organiser has removed you");

    // The list of losses holds still while play goes on, and keeps its place after Back.
    await reload(ada, () => ada.getByLabel("Only losses").check());
    const [rows, count] = [cells(ada, list, "Replay"), cells(ada, "Versions", list).first()];
    await until(async () => {
      await reload(ada, () => ada.button("Latest").click());
      return ada.button("Earlier").isEnabled();
    });
    league("set", "--timeout", "59");
    await bob.shows("[aria-label=Versions] .bad");
    const [listed, counted] = [await rows.allTextContents(), await count.textContent()];
    await count.filter({ hasNotText: new RegExp(`^${counted}$`) }).waitFor();
    assert.deepEqual(await rows.allTextContents(), listed);
    const lost = game === "mouse" ? /Lost to|Unsolved/ : /Lost/;
    assert.equal(await ada.locator(`[aria-label=${list}] tr`, { hasText: lost }).count(), 20);
    await rows.last().getByRole("link").click();
    await ada.locator(".playback").waitFor();
    // The starter draws, and writes nothing to standard error.
    if (game === "mouse") await ada.getByLabel("Drawings").waitFor();
    await ada.goBack();
    await ada.shows("a:focus", listed.at(-1));
    assert.deepEqual(await rows.allTextContents(), listed);
    if (game === "mouse") {
      const rival = ada.locator("p", { hasText: "Lost to" }).getByRole("link", { name: "par" });
      await rival.first().click();
      await ada.shows("h1", `${ADA} vs par`);
      await ada.getByRole("link", { name: "Back to the list" }).click();
      await ada.shows("a:focus", "par");
    }

    // A chosen name replaces the roster's, in earlier games too.
    await bob.getByLabel("The name that others see").fill("par");
    await bob.button("Save").click();
    await bob.shows("[role=status]", "The name par is taken");
    await bob.getByLabel("The name that others see").fill("Élan");
    await bob.button("Save").click();
    await bob.shows("h1", "Élan");

    /** Opens an ejection from Bob's `table`. Only Bob's replay says why. */
    async function openEjection(table) {
      const row = bob.locator(`[aria-label='${table}'] tr`, { hasText: "Ejected" });
      const number = await row.getByRole("link").first().textContent();
      await row.getByRole("link").first().click();
      await bob.locator(".playback").waitFor();
      if (game === "labyrinth") await bob.shows(".about", new RegExp(`Game ${number}\\b`));
      const [address] = bob.url().split("?");
      for (const page of [bob, visitor, ada]) {
        if (page !== bob) await page.goto(address);
        await page.locator(".playback").waitFor();
        await page.press("End");
        await page.shows("main", page === bob ? "PRIVATE failure" : "Élan");
        const text = await page.locator("main").textContent();
        assert.deepEqual([text.includes("PRIVATE"), text.includes(BOB)], [page === bob, false]);
      }
      await nav(visitor, "Leaderboard");
      for (const page of [bob, ada]) await nav(page, "My bot");
    }
    await reload(bob, () => bob.button("Latest").click());
    await openEjection(list);

    // The final is shown once it is published.
    league("final", "--games", String(finalGames), "--threads", "1");
    await bob.shows(".warning", "The entries are frozen");
    await visitor.shows(".warning", "This table leaves the final out");
    const plan = readFileSync(join(folder, game, "final", "plan.json"), "utf8");
    const secrets = [plan.match(/"seed":(\d+)}$/)[1], "u7000", "uni.example", "PRIVATE"];
    league("publish");
    await visitor.shows("h2", "Result of the final");
    if (game === "mouse") await visitor.shows("p", "ranks follow the mean score");
    const marks = league("marks").split(/\r?\n/);
    const shown = (title) => cells(visitor, "Result of the final", title).allTextContents();
    const [names, ranks] = [await shown("Entrant"), await shown("Rank")];
    assert.deepEqual(
      names,
      JSON.parse(league("table", "--json")).bots.map((bot) => bot.name),
    );
    const fields = (row) => row.replace(/"[^"]*"/g, "").split(",");
    const rankOf = (id) =>
      fields(marks.find((row) => row.includes(id)))[fields(marks[0]).indexOf("rank")];
    assert.deepEqual(["u70001", "u70002"].map(rankOf), ["1", "2"]);
    assert.deepEqual(
      [ADA, "Élan"].map((name) => ranks[names.indexOf(name)]),
      ["1", "2"],
    );
    await openEjection(`${list} in the final`);
    await visitor.getByRole("link", { name: "Élan" }).first().click();
    await visitor.shows(`[aria-label='${list} in the final'] td`, "Ejected");
    const box = (title) => cells(visitor, "Versions", title).first().boundingBox();
    const [date, rating] = [await box("Entered"), await box("Rating")];
    assert(rating.y > date.y || rating.x - date.x - date.width >= 16);
    const spilling = (all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).length;
    assert.equal(await visitor.locator(".league-table td").evaluateAll(spilling), 0);
    assert.deepEqual(await overflowing(visitor), []);
    const told = JSON.stringify(await toldToVisitor());
    assert.match(told, /Élan/);
    assert.deepEqual(
      secrets.filter((secret) => told.includes(secret)),
      [],
    );

    league("reopen");
    await visitor.getByText("Result of the final").waitFor({ state: "detached" });
    await bob.shows("p", "Your extension ends");
    assert(await bob.button("Upload a bot").isEnabled());
  });
}
