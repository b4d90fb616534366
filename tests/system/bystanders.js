// An ordinary event that goes on while someone abuses the server.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setPriority } from "node:os";
import { abuses, VENUE } from "./abuses.js";
import { tokenOf } from "./accounts.js";
import { createBoard } from "./boards.js";
import { createCanvas } from "./canvases.js";
import { Voter } from "./crowd.js";
import { serverFor } from "./fixtures.js";
import { childrenOf, from, sleep, watch, wordOf } from "./harness.js";
import { seed } from "./numbers.js";
import { createPoll } from "./polls.js";
import { createRoom } from "./rooms.js";

const EXPORTED = 5000;

async function prepareEvent(admin, socket) {
  const [room, board, archive] = [await createRoom(admin), await createBoard(admin), await createPoll(admin)];
  await board.post(board.hostKey, "A question");
  await archive.relay(socket, EXPORTED);
  return { room, board, archive };
}

/** Someone at `address` who, over and over, joins, votes, reads, exports and moderates. Throws at the first refusal. */
async function bystander(server, admin, { room, board, archive }, address) {
  const headers = from(address);
  const [poll, canvas] = [await createPoll(admin), await createCanvas(admin, { width: 64, height: 64 })];
  const screen = await server.connect({ wsOptions: { headers } });
  const tally = await watch(screen, `${poll.id}/tally`);
  async function ask(method, path, token, body) {
    const response = await server.api(method, path, { headers, token, body });
    assert.ok(response.status < 300, `${address} ${method} ${path}: ${JSON.stringify(response.body)}`);
    return response.body;
  }
  await ask("GET", `/api/codes/${room.code}`);
  let voters = 0;
  return async () => {
    const voter = new Voter(server, { headers });
    await voter.open();
    await voter.call("#subscribe", { channel: `poll/nodes/${board.id}/top` });
    const sentMs = performance.now();
    await voter.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
    voters++;
    await tally.until((fields) => fields.voters === voters);
    const countedMs = performance.now() - sentMs;
    voter.close();
    const [csv] = await Promise.all([
      ask("GET", `${archive.path}/ballots.csv`, archive.hostKey),
      ask("GET", `/api/codes/${room.code}`),
      ask("GET", `/api/boards/${board.id}/posts`),
      ask("GET", `${canvas.path}/image.png`, canvas.hostKey),
      ask("POST", `${canvas.path}/fills`, canvas.hostKey, {
        x: 0,
        y: 0,
        width: 9,
        height: 9,
        color: voters % 2 ? "#FF0000" : null,
      }),
    ]);
    assert.equal(csv.trim().split("\n").length, EXPORTED + 1);
    return countedMs;
  };
}

const heapMegabytes = (pid) => /RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;

/**
 * Runs an abuse beside a bystander and a neighbour at the abuser's address. Checks that neither is refused anything and
 * that no process passes 500 MB. Resolves with the longest that a ballot took to be counted.
 */
export async function tryAbuse(t, name, { scale, seconds }) {
  const { args = [], prepare } = abuses[name];
  const server = await serverFor(t, { args: ["--trust-loopback", "false", "--gateways", "1", ...args] });
  const token = await tokenOf(server, "admin");
  const admin = { ok: (method, path, body) => server.ok(method, path, body, token) };
  const socket = await server.connect({ token, ackTimeout: 60_000 });
  const event = await prepareEvent(admin, socket);
  const plan = await prepare?.({ admin, socket, event, scale, seed });
  const rounds = [await bystander(server, admin, event, "198.51.100.9"), await bystander(server, admin, event, VENUE)];

  const pids = childrenOf(server.process.pid);
  const peaks = {};
  const sampler = setInterval(
    () =>
      pids.forEach((pid) => (peaks[wordOf(pid)] = Math.max(peaks[wordOf(pid)] ?? 0, Math.round(heapMegabytes(pid))))),
    50,
  );
  const abuser = fork(new URL("abuser.js", import.meta.url));
  t.after(() => (clearInterval(sampler), abuser.kill("SIGKILL")));
  setPriority(abuser.pid, 5);
  abuser.send({ name, port: server.port, plan, scale });
  await once(abuser, "message");

  const endMs = Date.now() + seconds * 1000;
  let slowestMs = 0;
  let count = 0;
  let longestRoundMs = 0;
  try {
    await Promise.all(
      rounds.map(async (round) => {
        for (; Date.now() < endMs; count++, await sleep(50)) {
          const startMs = Date.now();
          const countedMs = await round();
          longestRoundMs = Math.max(longestRoundMs, Date.now() - startMs);
          slowestMs = Math.max(slowestMs, countedMs);
        }
      }),
    );
    assert.equal(abuser.exitCode, null, "the abuser kept going");
  } finally {
    clearInterval(sampler);
    abuser.kill("SIGKILL");
    t.diagnostic(
      `seed ${seed}: ${count} rounds of up to ${longestRoundMs} ms, counted within ${Math.round(slowestMs)} ms, MB ${JSON.stringify(peaks)}`,
    );
  }
  assert.ok(
    Object.values(peaks).every((megabytes) => megabytes < 500),
    JSON.stringify(peaks),
  );
  return slowestMs;
}
