import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, maze, open, serve, until, write } from "./harness.js";

/** Unlike `fetch`, this sends the path and the Host as they are given. */
async function status({ origin, base }, path, headers) {
  const request = get(origin, { path: base.slice(origin.length) + path, headers });
  const [response] = await once(request, "response");
  return response.resume().statusCode;
}

test("only its own Host and Origin are let in", async (t) => {
  const server = await serve(t, "web");
  const { hostname, port } = new URL(server.origin);
  assert.equal(hostname, "127.0.0.1");
  for (const [headers, expected] of [
    [{}, 200],
    [{ origin: server.origin }, 200],
    [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, 200],
    [{ host: `other.example:${port}` }, 403],
    [{ host: "127.0.0.1:1" }, 403],
    [{ origin: "http://other.example" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "null" }, 403],
  ]) {
    assert.equal(await status(server, "/api/lobby", headers), expected, JSON.stringify(headers));
  }
});

test("the address works without its last slash", async (t) => {
  const { base } = await serve(t, "web");
  const page = await open(t, `${base}#/watch`);
  await page.button("Choose a file").waitFor();
  assert.equal(page.url(), `${base}/#/watch`);
});

for (const command of ["web", "labyrinth play", "labyrinth serve --port 0 --watch"]) {
  test(`${command} needs its secret, which is in no argument and no cookie`, async (t) => {
    const log = write("opened", "");
    for (const opener of ["xdg-open", "open"]) {
      chmodSync(write(opener, `#!/bin/sh\necho "$@" > '${log}'\n`), 0o755);
    }
    const env = { PATH: `${folder}:${process.env.PATH}` };
    const server = await serve(t, command, "", { opens: true, env });
    const { origin, base } = server;
    assert.match(base, /^http:\/\/127.0.0.1:\d+\/[0-9a-f]{32}$/);
    for (const wrong of [origin, base.slice(0, -1), `${base}0`]) {
      for (const path of ["/", "/js/main.js", "/api/lobby"]) {
        assert.equal(await status({ origin, base: wrong }, path), 403, wrong + path);
      }
    }
    assert.match(await (await fetch(origin)).text(), /open the whole address that maze printed/);

    await until(() => readFileSync(log, "utf8").endsWith("\n"));
    const file = readFileSync(log, "utf8").trim();
    assert(!file.includes(base.slice(-32)));
    assert.equal(statSync(file).mode & 0o777, 0o600);
    const page = await open(t, pathToFileURL(file).href);
    await page.shows("main > *");
    assert(page.url().startsWith(`${base}/#/`));
    assert.deepEqual(await page.context().cookies(), []);
    await server.stop();
    if (command === "web") assert(!existsSync(file));
  });
}

test("the page can name no file and no command", async (t) => {
  const secret = write("secret.txt", "______\n|    |\n|    |\n|    |\n|    |\n======\n");
  const server = await serve(t, "web");
  for (const path of ["/secret.txt", `/../../../..${secret}`, "/api/files/1"]) {
    assert.equal(await status(server, path), 404, path);
  }
  const named = await fetch(`${server.base}/api/files?name=${secret}`, { method: "POST" });
  assert.match(await named.text(), /the file is empty/);
  for (const bot of ["mine=true", 99]) {
    const start = { deal: { rows: 7, columns: 7, goals: 0 } };
    const refusal = await fetch(`${server.base}/api/labyrinth`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ start, seats: [null, bot] }),
    });
    assert(!refusal.ok);
  }
});

test("a bad file or a taken port is refused at the start", async (t) => {
  const refused = (command, stderr) => assert.throws(() => maze(command), { status: 1, stderr });
  write("state.json", '{"board": 7}');
  refused("web --no-open state.json", /state.json: the saved state, at board/);
  write("header.jsonl", '{"format": "maze-arena", "version": NaN}\n');
  refused("web --no-open header.jsonl", /header.jsonl: not a record file/);
  refused("web --no-open missing.jsonl", /missing.jsonl: No such file/);
  const { port } = new URL((await serve(t, "web")).origin);
  refused(`web --no-open --port ${port}`, /choose another port/);
});

test("half-sent requests make way for whole ones", async (t) => {
  const server = await serve(t, "web");
  const { port, host, pathname } = new URL(server.url);
  const halves = [
    "GET / HT",
    `POST ${pathname}api/labyrinth HTTP/1.1\r\nHost: ${host}\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n`,
  ];
  let closed = 0;
  for (let client = 0; client < 1030; client++) {
    const socket = connect(port, "127.0.0.1")
      .on("error", () => {})
      .on("close", () => closed++);
    t.after(() => socket.destroy());
    await once(socket.resume(), "connect");
    socket.write(halves[client % 2]);
  }
  assert.equal(await status(server, "/api/lobby"), 200);
  await until(() => closed >= 1030 - 512);
});

test("a file's name cannot act on the terminal", () => {
  write("\x1b[2J.txt", "hello");
  for (const name of ["\x1b[2J.txt", "\x1b[2J.missing"]) {
    assert.throws(() => maze(["web", "--no-open", name]), { stderr: /\\u\{1b\}\[2J/ });
  }
});
