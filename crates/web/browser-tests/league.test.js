import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  download,
  folder,
  MARKUP,
  maze,
  newContext,
  open,
  pickFile,
  serve,
  write,
} from "./harness.js";

const TALKER = `import sys
print(${JSON.stringify(`private ${MARKUP}`)}, file=sys.stderr)
for line in sys.stdin:
    print('"PASS"' if line.startswith('["take-turn"') else '"void"', flush=True)
`;

const upload = (page, name, source) => pickFile(page, "Upload a bot", write(name, source));

test("an entrant uploads through its link, and a visitor watches without its secrets (Firefox too)", async (t) => {
  maze("league new club --game labyrinth --timeout 60");
  maze("league add club par --house euclid");
  const { url } = await serve(t, "league serve club --port 0 --threads 1");
  const link = maze(["league", "add", "club", MARKUP]).trim();
  const visitor = await open(t, url);
  await visitor.shows("p", `No bot yet: ${MARKUP}`);

  const owner = await open(t, link);
  await upload(owner, "bot.py", "def (");
  await owner.shows("[role=status]", "SyntaxError");
  assert.equal(owner.url(), `${url}#/me`);
  await upload(owner, "bot.py", TALKER);
  await owner.shows("[role=status]", "Version 1 has entered.");
  await owner.shows("[aria-label='Head to head'] a", "par");
  await owner.button("Reload").click();
  await owner.shows("summary", `private ${MARKUP}`);
  const code = await download(owner, () => owner.button("Download version 1").click());
  assert.equal(code.text, TALKER);

  await visitor.shows("tbody tr:first-child", /^1par\+\d/);
  await visitor.locator(".rating-line").first().waitFor({ state: "attached" });
  maze("league freeze club");
  await visitor.getByRole("link", { name: MARKUP }).click();
  await visitor.shows("[aria-label=Games] td", "Lost");
  assert.equal(await visitor.button("Download version 1").count(), 0);
  await visitor.locator("[aria-label=Games] a").first().click();
  await visitor.shows(".observer h2", "to move");
  await visitor.shows(".analysis", /mistake/i);
  await visitor.press("End");
  await visitor.shows(".result", "par");
  assert.doesNotMatch(await visitor.locator("main").textContent(), /private/);
  assert.equal(await visitor.button("Play from here").isVisible(), false);
});

test("each tab keeps its own entrant, and an old link signs nobody out", async (t) => {
  maze("league new shared --game labyrinth --timeout 60");
  const { url } = await serve(t, "league serve shared --port 0");
  const links = ["ada", "bob"].map((name) => maze(`league add shared ${name}`).trim());
  const context = await newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const openAs = async (link, name) => {
    const page = await open(t, link, { context });
    await page.shows("h1", name);
    return page;
  };
  const [ada, twin] = [await openAs(links[0], "ada"), await openAs(`${url}#/me`, "ada")];
  const bob = await openAs(links[1], "bob");
  await upload(ada, "bot.py", TALKER);
  await ada.shows("[role=status]", "Version 1 has entered.");
  assert.deepEqual(JSON.parse(maze("league table shared --json")).waiting, ["bob"]);

  ada.on("dialog", (dialog) => dialog.accept());
  await ada.button("Replace my link").click();
  await ada.bringToFront();
  await ada.locator("[role=status]").getByRole("button", { name: "Copy" }).click();
  await ada.button("Copied").waitFor();
  const fresh = await ada.evaluate(() => navigator.clipboard.readText());
  await (await open(t, fresh)).shows("h1", "ada");
  await twin.reload();
  await twin.shows("h1", "ada");

  await bob.goto(links[0]);
  await bob.shows("h1", "This link no longer works");
  await bob.button("Continue as bob").click();
  await bob.shows("h1", "bob");
  await bob.button("Sign out").click();
  await openAs(`${url}#/me`, "Open your link");
  await ada.reload();
  await ada.shows("h1", "ada");
});

test("an upload outlasts its page, and one with no answer is not called refused", async (t) => {
  maze("league new slow --game labyrinth --timeout 600 --time 600");
  mkdirSync(join(folder, "gate"));
  maze("league set slow --share gate");
  const server = await serve(t, "league serve slow --port 0");
  const link = maze("league add slow ada").trim();
  const gate = JSON.stringify(join(folder, "gate", "open"));
  const waiter = `import os, time\nwhile not os.path.exists(${gate}): time.sleep(0.05)\n`;
  const page = await open(t, link);
  await upload(page, "slow.py", waiter + TALKER);
  await page.shows("[role=status]", "Building and trying slow.py");
  await page.goto("about:blank");
  await page.goto(link);
  await page.shows("[role=status]", "Building and trying slow.py");
  assert(await page.button("Upload a bot").isDisabled());
  // It arrived before the deadline, and is built after it.
  maze("league set slow --deadline 2001-01-01");
  write("gate/open", "");
  await page.shows("[role=status]", "Version 1 has entered.");
  maze("league set slow --deadline 2099-01-01");

  await page.shows("p", "The deadline is");
  await upload(page, "large.zip", Buffer.alloc(9 << 20));
  await page.shows("[aria-label=Uploads] tr", /large.zip.*Not entered. An upload is at most 8 MB/);
  await server.stop();
  await upload(page, "bot.py", TALKER);
  await page.shows("[role=status]", "No answer came.");
  assert.doesNotMatch(await page.locator("[role=status]").first().textContent(), /Not entered/);
});

test("a second visit fetches only the page and the leaderboard", async (t) => {
  maze("league new twice --game labyrinth");
  const { url } = await serve(t, "league serve twice --port 0");
  const page = await open(t, url);
  await page.shows("h1", "league");
  await page.goto("about:blank");
  await page.goto(url);
  await page.shows("h1", "league");
  const files = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((file) => [file.name, file.transferSize]),
  );
  const fetched = files.filter(([name, bytes]) => bytes > 0 && !name.includes("/api/"));
  assert.deepEqual(fetched, []);
  assert(files.length > 20);
});

test("a mouse league fits a phone, and replays a contest", async (t) => {
  maze("league new class --game mouse --contest apec");
  maze("league add class flood --house flood-fill");
  maze("league add class depth --house depth-first");
  maze("league play class --games 20");
  maze("league freeze class");
  const { url } = await serve(t, "league serve class --port 0");
  const page = await open(t, url, { viewport: { width: 360, height: 740 } });
  await page.shows("h1", "Hidden maze league");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole("link", { name: "flood" }).click();
  await page.locator("[aria-label=Runs] a").first().click();
  await page.locator(".playback").waitFor();
  await page.getByRole("link", { name: "League", exact: true }).click();
  await page.shows("h1", "Hidden maze league");
});
