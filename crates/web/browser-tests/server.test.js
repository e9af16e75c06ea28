import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { maze, serve, until, write } from "./harness.js";

/** Unlike `fetch`, this sends the path and the Host as they are given. */
async function status({ origin }, path, headers) {
  const [response] = await once(get(origin, { path, headers }), "response");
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

test("the page can name no file and no command", async (t) => {
  const secret = write("secret.txt", "______\n|    |\n|    |\n|    |\n|    |\n======\n");
  const server = await serve(t, "web");
  for (const path of ["/secret.txt", `/../../../..${secret}`, "/api/files/1"]) {
    assert.equal(await status(server, path), 404, path);
  }
  const named = await fetch(`${server.origin}/api/files?name=${secret}`, { method: "POST" });
  assert.match(await named.text(), /the file is empty/);
  for (const bot of ["mine=true", 99]) {
    const start = { deal: { rows: 7, columns: 7, goals: 0 } };
    const refusal = await fetch(`${server.origin}/api/labyrinth`, {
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
  const { port, host } = new URL(server.origin);
  const halves = [
    "GET / HT",
    `POST /api/labyrinth HTTP/1.1\r\nHost: ${host}\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n`,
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
