// Changes a stopped server's store as a failing disk would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createBoard } from "./boards.js";
import { createCanvas } from "./canvases.js";
import { binary, eventually, freePort, plenum, Site, startServer, upArguments } from "./harness.js";
import { scrape } from "./metrics.js";
import { range } from "./numbers.js";
import { createPoll } from "./polls.js";
import { createRoom, question } from "./rooms.js";

export const PAGE = 4096;

export function copyFolder(from, to) {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true, filter: (source) => !source.endsWith("/run") });
  return to;
}

/** `change` alters the bytes of `data.mdb`. */
export function changeStore(data, change) {
  const file = join(data, "store/data.mdb");
  const bytes = readFileSync(file);
  change(bytes);
  writeFileSync(file, bytes);
}

/** Every place of a voter's ballot in the file, stale ones too. The choice is 12 bytes after it. */
export function placesOf(bytes, voter) {
  const places = [];
  for (let at = -1; (at = bytes.indexOf(Buffer.from(voter, "base64url"), at + 1)) >= 0;) places.push(at);
  assert.ok(places.length > 0);
  return places;
}

/** A stopped server's folder with every kind of item, and polls whose votes can't be changed. */
export async function makeSample(data) {
  const server = await startServer({ data });
  const socket = await server.connect();
  const polls = [];
  for (const voters of [1001, 300, ...range(8).map(() => 5)]) {
    const poll = await createPoll(server, { changeable: false });
    await poll.relay(socket, voters, (number) => ({ choice: [number % 2] }));
    const isFinal = polls.length % 2 === 0;
    if (isFinal) await poll.edit({ closed: true });
    const tally = await poll.tally(({ size, final }) => size === voters && final === isFinal);
    const audit = (await poll.get("/audit")).body.trim().split("\n").map(JSON.parse);
    polls.push({ id: poll.id, hostKey: poll.hostKey, tally, ballots: audit.slice(1) });
  }
  const board = await createBoard(server);
  for (const number of range(30)) await board.post(board.hostKey, `Question ${number}`);
  const canvas = await createCanvas(server, { width: 64, height: 64 });
  await canvas.fill(0, 0, 30, 30, "#FF0000");
  const room = await createRoom(server);
  const quiz = await room.add({ ...question, correct: [0], shown: true, timerSeconds: 3600 });
  await server.stop();
  return { polls, board, canvas, room, quiz };
}

async function checkServed(site, { polls, board, canvas, room, quiz }) {
  const outcome = async (id, request) => {
    const { status, body } = await request;
    if (body.error?.reason === "damaged") named.add(id);
    return named.has(id) ? undefined : { status, body };
  };
  const named = new Set();
  for (const { id, hostKey, tally } of polls) {
    const post = (voter) =>
      site.api("POST", `/api/polls/${id}/votes`, { token: hostKey, body: { voter, choice: [2] } });
    for (const voter of [0, tally.size >> 1, tally.size - 1]) {
      const again = await outcome(id, post(`${voter}`));
      if (again) assert.equal(again.status, 409, `a second vote on ${id}`);
    }
    const shown = (await site.api("GET", `/api/nodes/${id}/tally`)).body.fields;
    if (shown || !named.has(id)) assert.deepEqual(shown, tally);
    if (named.has(id) || tally.final) continue;
    await post("new");
    const counts = [tally.counts[0], tally.counts[1], 1];
    await eventually(async () => String((await site.node(`${id}/tally`)).fields.counts) === String(counts));
  }
  for (const [id, method, path, token, body] of [
    [board.id, "POST", `/api/boards/${board.id}/posts`, board.hostKey, { text: "More" }],
    [canvas.id, "POST", `${canvas.path}/pixels`, canvas.hostKey, { x: 0, y: 0, color: "#FF0000" }],
    [room.id, "PATCH", room.path, room.hostKey, { hide: [quiz] }],
  ]) {
    const answer = await outcome(id, site.api(method, path, { token, body }));
    if (answer) assert.ok(answer.status < 300, JSON.stringify(answer));
  }
  return named;
}

/**
 * Serves a copy of the sample with one random change, and checks that it is harmless or named. Resolves with
 * "harmless", "mended", "set aside" or "refused".
 */
export async function tryDamage(data, sample, below) {
  changeStore(data, (bytes) => {
    const page = below(bytes.length / PAGE) * PAGE;
    const sort = below(4);
    if (sort === 0) bytes.fill(0, page, page + PAGE);
    else if (sort === 1) for (const at of range(PAGE)) bytes[page + at] = below(256);
    else bytes[page + below(sort === 2 ? PAGE : 64)] ^= 1 + below(255);
  });
  const check = await plenum(["check", "--data", data]);
  const site = new Site(await freePort());
  const up = spawn(binary, upArguments(data, site.port));
  let log = "";
  up.stderr.on("data", (text) => (log += text));
  const closed = once(up, "close");
  try {
    await eventually(async () => up.exitCode !== null || (await site.api("GET", "/readyz")).status === 200);
    if (up.exitCode !== null) {
      await closed;
      assert.deepEqual([up.exitCode, check.status], [1, 1]);
      assert.match(log, /data\.mdb .*Restore a backup/);
      return "refused";
    }
    const named = await checkServed(site, sample);
    for (const id of named) {
      assert.ok(check.stdout.includes(id), `plenum check names ${id}`);
      await eventually(async () => log.includes(id) && (await scrape(site)).sum("item_damaged", id) === 1);
    }
    assert.doesNotMatch(log, /stage died/);
    assert.equal(check.status, log.includes("the store was damaged") ? 1 : 0);
    return named.size > 0 ? "set aside" : check.status ? "mended" : "harmless";
  } catch (error) {
    throw new Error(`${check.stdout}${check.stderr}${log}`, { cause: error });
  } finally {
    up.kill();
    await closed;
  }
}
