// Runs the binary named in $MAZE, and opens its page in Chromium, or in Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** Only a test that is failing anyway waits this long. */
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 180_000);

/** `MOTION=no-preference` runs every test with animation, as those that are about it always run. */
const MOTION = process.env.MOTION ?? "reduce";
export const ANIMATED = { reducedMotion: "no-preference" };

/** `ENGINE=firefox` is for the tests whose names say that they run there too. */
export const IS_FIREFOX = process.env.ENGINE === "firefox";

assert(process.env.MAZE, "set MAZE to the path of the maze binary");
const MAZE = resolve(process.env.MAZE);

/** A name that would run a script, were it ever taken for markup. */
export const MARKUP = `<img src=x onerror="window.pwned=1"><b>&amp;</b>`;

export const folder = mkdtempSync(join(tmpdir(), "maze-web-"));
const downloads = join(folder, "downloads");
let browser;
after(async () => {
  await (await browser)?.close();
  rmSync(folder, { recursive: true });
});

/** The program in the environment's `variable`, or else the first of `names` on the `PATH`. */
function findProgram(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((directory) =>
    names.map((name) => join(directory, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

function launch() {
  if (IS_FIREFOX) {
    return firefox.launch({
      // A stock Firefox, driven by WebDriver BiDi. It can reach only numeric addresses.
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", ["firefox", "firefox-esr"]),
      downloadsPath: downloads,
      firefoxUserPrefs: {
        "network.captive-portal-service.enabled": false,
        "network.dns.disabled": true,
        "network.trr.mode": 5,
      },
      timeout: TIMEOUT_MS,
    });
  }
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    timeout: TIMEOUT_MS,
  });
}

/** Writes a file in the scratch folder, where every command runs. */
export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const words = (command) => (Array.isArray(command) ? command : command.split(" "));

/** Runs `maze` to its end, and returns what it printed. */
export function maze(command, input) {
  return execFileSync(MAZE, words(command), {
    cwd: folder,
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Runs a shell command that has `maze` on its `PATH`, and returns what it printed. */
export function shell(line) {
  const env = { ...process.env, PATH: `${dirname(MAZE)}${delimiter}${process.env.PATH}` };
  return execFileSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

/** Starts a `maze` that serves the page, for as long as the test `t` runs. */
export async function serve(t, command, input, { opens = false, env } = {}) {
  const noBrowser = opens || words(command)[0] === "league" ? [] : ["--no-open"];
  const child = spawn(MAZE, [...words(command), ...noBrowser], {
    cwd: folder,
    env: { ...process.env, XDG_STATE_HOME: join(folder, "state"), ...env },
  });
  const closed = once(child, "close");
  child.stdin.end(input);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (data) => {
      output += data;
      child.emit("output");
    });
  }
  const server = {
    /** Waits until the output matches `pattern`. */
    async says(pattern) {
      while (!pattern.test(output)) {
        const isOver = await Promise.race([once(child, "output").then(() => false), closed]);
        assert(!isOver, `maze ended without saying ${pattern}:\n${output}`);
      }
      return output.match(pattern);
    },
    /** Presses Ctrl-C, and returns the exit code. */
    async stop() {
      child.kill("SIGINT");
      return (await closed)[0];
    },
  };
  t.after(server.stop);
  const [, url] = await server.says(/(http:\S+)\n/);
  const { origin, pathname } = new URL(url);
  return { ...server, pid: child.pid, url, origin, base: origin + pathname.slice(0, -1) };
}

/** A browser profile, whose tabs share their storage. */
export async function newContext(options) {
  browser ??= launch();
  return (await browser).newContext({ reducedMotion: MOTION, ...options });
}

/**
 * Opens `url`, in a tab of `options.context` if that is given. The test fails if the page throws, breaks its content policy or runs `MARKUP`.
 */
export async function open(t, url, options) {
  browser ??= launch();
  const page = await (options?.context?.newPage() ??
    (await browser).newPage({ reducedMotion: MOTION, ...options }));
  page.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  // Firefox also reports the rejections that the page handles: aborted requests, and toasts.
  page.handled = ["AbortError"];
  const isHandled = (fault) =>
    IS_FIREFOX && page.handled.some((text) => fault.toLowerCase().includes(text.toLowerCase()));
  page.on("console", (message) => {
    if (/Content Security Policy|Error: </.test(message.text())) faults.push(message.text());
  });
  page.press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  page.button = (name) => page.getByRole("button", { name, exact: true });
  page.shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  t.after(async () => {
    const isPwned = await page.evaluate(() => "pwned" in window);
    const toasts = await page.locator(".toast").allTextContents();
    await page.close();
    const unhandled = faults.filter((fault) => !isHandled(fault));
    assert.deepEqual({ unhandled, toasts, isPwned }, { unhandled: [], toasts: [], isPwned: false });
  });
  await page.goto(url);
  return page;
}

/** Gathers all that the server tells `page` from now on. */
export function recordResponses(page) {
  const replies = [];
  page.on("response", (response) => replies.push(response.json().catch(() => null)));
  return () => Promise.all(replies);
}

/** Presses the button called `name`, and picks a file. */
export async function pickFile(page, name, path) {
  // Under Playwright, Firefox opens an input's dialog only once.
  if (IS_FIREFOX) return page.locator("input[type=file]").setInputFiles(path);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.button(name).click(),
  ]);
  await chooser.setFiles(path);
}

/** Picks a file on the Watch page. */
export async function upload(page, path) {
  await page.getByRole("link", { name: "Watch", exact: true }).click();
  await pickFile(page, "Choose a file", path);
}

/** The name and the text of the file that `action` saves. */
export async function download(page, action) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  // Playwright does not report Firefox's downloads. Each is empty until it is complete.
  rmSync(downloads, { recursive: true, force: true });
  mkdirSync(downloads);
  await action();
  let file;
  await until(() => {
    const [name, partial] = readdirSync(downloads).sort();
    if (!name || partial || name.endsWith(".part")) return false;
    file = { name, text: readFileSync(join(downloads, name), "utf8") };
    return file.text;
  });
  return file;
}

/** What is on a Labyrinth board: each tile, and where each avatar stands. */
export function boardOf(page) {
  return page.locator(".board").evaluate((board) => ({
    tiles: [...board.querySelectorAll(".tile use")].map((use) => use.getAttribute("href")),
    avatars: [...board.querySelectorAll(".avatar")].map(({ style }) => style.transform).sort(),
  }));
}

/** Plays the hint on every turn, to the end of the game. */
export async function followHints(page) {
  for (;;) {
    await page.shows("[data-phase=slide], .result");
    if (await page.locator(".result").count()) return;
    await page.press("h");
    await page.shows("[data-phase=ready], [data-phase=pass]");
    const turns = await page.locator(".steps li").last().allTextContents();
    await page.button("Commit").click();
    await page.waitForFunction(
      (before) => [...document.querySelectorAll(".steps li")].at(-1)?.textContent !== before,
      turns[0],
    );
  }
}

/** The text map of a square maze with no inner walls. */
export function openField(side) {
  const [edge, posts] = [`${"o---".repeat(side)}o\n`, `${"o   ".repeat(side)}o\n`];
  return (
    edge +
    Array(side)
      .fill(`|${" ".repeat(4 * side - 1)}|\n`)
      .join(posts) +
    edge
  );
}

/** A shell script that sends `commands` as an mms bot, and reads the reply to each motion. */
export function mmsScript(commands) {
  return commands
    .map((line) => `echo ${line}${/^(move|turn)/.test(line) ? "; read _" : ""}\n`)
    .join("");
}

/** Waits until `condition` holds. */
export async function until(condition) {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await condition())) {
    assert(Date.now() < deadline, `this never held: ${condition}`);
    await new Promise((wake) => setTimeout(wake, 20));
  }
}

/** Waits for a toast that says `text`, and dismisses it. */
export async function dismiss(page, text) {
  page.handled.push(text);
  await page.shows(".toast", text);
  await page.button("Dismiss").click();
}

/** The elements that stick out of the window, or out of their card. */
export function overflowing(page) {
  return page.evaluate(() => {
    const outside = [...document.querySelectorAll("header *, .card :is(button, select, p)")].filter(
      (element) => {
        const limit = element.closest(".card")?.getBoundingClientRect().right ?? innerWidth;
        return element.getBoundingClientRect().right > limit + 0.5;
      },
    );
    if (document.documentElement.scrollWidth > innerWidth) outside.push(document.body);
    return outside.map((element) => element.outerHTML.slice(0, 80));
  });
}
