import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { runMote, startMote, writeFolder } from "../../tooling/testing/cli.ts";
import { oneNoteSounds } from "../../tooling/testing/sample-files.ts";
import { eventually } from "../../tooling/testing/watched-page.ts";

/** A second loopback address stands in for the machine's address on a network. Only Linux has one unasked. */
const OTHER_ADDRESS = "127.0.0.2";
const linux = process.platform === "linux";

async function serve(flags = ["--port", "0"], files = {}) {
  const folder = writeFolder({ "game.lua": "x = 1", ".env": "secret", ...files });
  const server = await startMote(["run", folder, "--no-open", ...flags]);
  onTestFinished(server.stop);
  const { port } = new URL(server.url);
  const ask = async (path, { body, host = "127.0.0.1", headers } = {}) => {
    const [response] = await once(
      request({ host, port, path, headers, method: body ? "POST" : "GET" }).end(body),
      "response",
    );
    return { status: response.statusCode, body: await text(response) };
  };
  return { ...server, folder, port, ask };
}

test("serves its page and no file of the folder", async () => {
  const { ask } = await serve();
  expect((await ask("/")).status).toBe(200);
  for (const path of ["/.env", "/game.lua", "/../package.json", "//", "/%"]) expect((await ask(path)).status).toBe(404);
});

test("refuses other host names and other origins, on the socket too", async () => {
  const { ask, port, folder } = await serve();
  expect((await ask("/", { headers: { host: `localhost:${port}` } })).status).toBe(200);
  expect((await ask("/", { headers: { host: `other.test:${port}` } })).status).toBe(403);
  for (const origin of ["http://other.test", "http://127.0.0.1:1", "null"]) {
    expect((await ask("/files/screenshot", { body: "x", headers: { origin } })).status).toBe(403);
    const [refusal] = await once(new WebSocket(`ws://127.0.0.1:${port}/live`, { origin }), "error");
    expect(refusal.message).toContain("403");
  }
  expect(readdirSync(folder).sort()).toEqual([".env", "game.lua"]);
});

test("takes the next free port, unless one was asked for", async () => {
  const first = await serve([]);
  const second = await serve([]);
  expect(second.port).not.toBe(first.port);
  const { status, stderr } = await runMote(["run", first.folder, "--no-open", "--port", first.port]);
  expect([status, stderr]).toEqual([1, `Port ${first.port} is in use; choose another with --port.\n`]);
});

test("a new file takes the first free number, and replaces none", async () => {
  const { ask, folder } = await serve(undefined, { "sfx_000.wav": "old" });
  expect((await ask("/files/sfx", { body: "new" })).body).toBe("sfx_001.wav");
  expect(["sfx_000.wav", "sfx_001.wav"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
    "old",
    "new",
  ]);
});

test("a game that names no sound file is given one when it saves its sounds", async () => {
  const { ask, folder } = await serve(undefined, { "_tiny.json": '{ "zoom": 3 }' });
  const [first, second] = ["first", "second"].map((name) => oneNoteSounds(name));
  for (const upload of [{ text: first }, { text: second, base: first }]) {
    expect((await ask("/files/sound", { body: JSON.stringify(upload) })).body).toBe("sounds_000.sfx");
    expect(readFileSync(join(folder, "sounds_000.sfx"), "utf8")).toBe(upload.text);
  }
  expect(JSON.parse(readFileSync(join(folder, "_tiny.json"), "utf8"))).toEqual({ zoom: 3, sound: "sounds_000.sfx" });
});

test("with no page open, the terminal still hears of a script that does not compile", async () => {
  const { folder, output } = await serve();
  writeFileSync(join(folder, "game.lua"), "x = 1\nx = = 2");
  await eventually(output).toContain(`${join(folder, "game.lua")}:2: unexpected symbol`);
});

test("outlives a message that it cannot read, and keeps a game's text from steering the terminal", async () => {
  const { port, output } = await serve();
  const say = async (message) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/live`);
    await once(socket, "open");
    socket.send(message);
    socket.close();
    await once(socket, "close");
  };
  await say('{"kind": "error"}');
  await say(JSON.stringify({ kind: "log", line: "a\x1b[2Jb" }));
  await eventually(output).toContain("a\ufffd[2Jb\n");
});

test("refuses a folder that holds no game", async () => {
  const { status, stderr } = await runMote(["run", writeFolder({ "notes.txt": "" }), "--no-open", "--port", "0"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("There is no game in")]);
});

test("can be given a game's script in place of its folder", async () => {
  const folder = writeFolder({ "game.lua": 'console.log("here")' });
  expect((await runMote(["run", join(folder, "game.lua"), "--headless", "--frames", "1"])).stdout).toBe("here\n");
});

describe.runIf(linux)("another address of this machine", () => {
  test("is closed by default", async () => {
    const { ask } = await serve();
    await expect(ask("/", { host: OTHER_ADDRESS })).rejects.toThrow("ECONNREFUSED");
  });

  test("can play with --host, but cannot write", async () => {
    const { ask, port, folder } = await serve(["--port", "0", "--host"]);
    const host = OTHER_ADDRESS;
    expect((await ask("/", { host })).status).toBe(200);
    const socket = new WebSocket(`ws://${host}:${port}/live`);
    expect(String((await once(socket, "message"))[0])).toContain("x = 1");
    socket.close();
    for (const headers of [{}, { host: `localhost:${port}` }]) {
      for (const kind of ["screenshot", "video", "sfx", "recording", "sound"]) {
        expect((await ask(`/files/${kind}`, { host, headers, body: "x" })).status).toBe(403);
      }
    }
    expect(readdirSync(folder).sort()).toEqual([".env", "game.lua"]);
    expect((await ask("/files/screenshot", { body: "x" })).status).toBe(200);
  });
});
