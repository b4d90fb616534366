import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createBoard } from "./boards.js";
import { createCanvas } from "./canvases.js";
import { afterShell, scratch, serverFor } from "./fixtures.js";
import { eventually, freePort, plenum, sleep, upArguments } from "./harness.js";
import { scrape } from "./metrics.js";
import { assertVoters, createPoll, tallyOf } from "./polls.js";

const path = scratch();
const needs = (what, ...command) => ({ skip: spawnSync(command[0], command.slice(1)).status !== 0 && `needs ${what}` });
const needsMounts = needs("mount namespaces", "unshare", "-rm", "mount", "-t", "tmpfs", "none", path());
const needsTracing = { skip: process.getuid() !== 0 && "attaching strace needs root" };
const refusedStart = async (data, ...more) => {
  const { status, stderr } = await plenum([...upArguments(data, await freePort()), ...more], { timeout: 20_000 });
  assert.equal(status, 1);
  return stderr;
};

/** The `env` of a server whose clock `setClock` moves, as by "+1d". */
function fakeClock(name) {
  const setClock = (offset) => {
    writeFileSync(path(`${name}.new`), offset);
    renameSync(path(`${name}.new`), path(name));
  };
  setClock("+0");
  const LD_PRELOAD = `${execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"])}`.trim();
  const env = { LD_PRELOAD, FAKETIME_TIMESTAMP_FILE: path(name), FAKETIME_NO_CACHE: 1, DONT_FAKE_MONOTONIC: 1 };
  return { env, setClock };
}

/** Attaches strace to our own processes. Resolves with a function that detaches it and gives the trace's lines. */
async function trace(pids, ...options) {
  const tracer = spawn("strace", [...pids.flatMap((pid) => ["-p", pid]), ...options], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(tracer, "close");
  let output = "";
  tracer.stderr.on("data", (text) => (output += text));
  await eventually(() => output.match(/attached/g).length === pids.length);
  return async () => {
    tracer.kill("SIGINT");
    await closed;
    return output.split("\n");
  };
}

describe("faults of the machine", { concurrency: 3 }, () => {
  test(
    "on a full disk, writes are refused, reads are served, and all goes on once there is room",
    needsMounts,
    async (t) => {
      mkdirSync(path("disk"));
      const mount = `mount -t tmpfs -o size=3m none ${path("disk")} && head -c 2000000 /dev/zero >${path("disk/ballast")}`;
      const server = await serverFor(t, { data: path("disk/data"), wrapper: afterShell(mount, "unshare", "-rm") });
      const poll = await createPoll(server);
      const socket = await server.connect();
      const refused = new Set();
      let accepted = 0;
      const vote = (voter) =>
        socket.invokePublish("poll/vote", { poll: poll.id, hostKey: poll.hostKey, voter, choice: [0] });
      for (let round = 0; refused.size === 0; round++) {
        const outcomes = await Promise.allSettled(Array.from({ length: 200 }, (_, place) => vote(`${round} ${place}`)));
        for (const { reason } of outcomes) reason ? refused.add(`${reason.name}: ${reason.message}`) : accepted++;
      }
      assert.deepEqual([...refused], ["Unavailable: The server has no room to store this. Nothing was written."]);
      assert.equal((await server.ok("GET", `/api/polls/${poll.id}`)).title, "Lunch?");
      await eventually(async () => (await scrape(server)).sum("failed_commits_total") > 0);
      await server.kill("storage");
      assert.equal((await server.ok("GET", `/api/polls/${poll.id}`)).title, "Lunch?");

      rmSync(`/proc/${server.process.pid}/root${path("disk/ballast")}`);
      assert.equal((await vote("after")).index, accepted);
      await assertVoters(server, poll, accepted + 1);
    },
  );

  test("writes held back behind a stalled storage get a named refusal before the stock client gives up", async (t) => {
    const server = await serverFor(t);
    const [poll, socket] = [await createPoll(server), await server.connect({ ackTimeout: 13_000 })];
    const vote = () => socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] }).catch((error) => error.name);
    const pid = await server.kill("storage", "SIGSTOP");
    const first = Array.from({ length: 256 }, vote);
    await sleep(500);
    const outcomes = await Promise.all([...first, vote()]);
    process.kill(pid, "SIGCONT");
    assert.deepEqual(outcomes, [...first.map(() => "Timeout"), "Unavailable"]);
  });

  test("a write whose sync fails is not acknowledged, and counts once when it is repeated", needsTracing, async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    await eventually(async () => (await tallyOf(server, poll)).signature);
    const socket = await server.connect();
    const [pid] = server.pidsOf("storage");
    // With `up` paused, no second storage process can come and sync the write after all.
    const detach = await trace([pid], "-e", "trace=fdatasync", "-e", "inject=fdatasync:error=EIO");
    server.process.kill("SIGSTOP");
    const ballot = { poll: poll.id, choice: [1], msgId: "a" };
    const outcome = await socket.invokePublish("poll/vote", ballot).catch((error) => error.name);
    server.process.kill("SIGCONT");
    assert.match((await detach()).join(), /fdatasync.*EIO.*INJECTED/);
    assert.equal(outcome, "Timeout");
    assert.equal((await socket.invokePublish("poll/vote", ballot)).index, 0);
    await assertVoters(server, poll, 1);
    assert.match(server.log, /data\.mdb: Input\/output error/);
  });

  test(
    "the data is written and synced, and then the commit's mark, before the answer is sent",
    needsTracing,
    async (t) => {
      const server = await serverFor(t, { args: ["--gateways", "1"] });
      const poll = await createPoll(server);
      const pids = ["storage", "gateway"].flatMap((stage) => server.pidsOf(stage));
      // The delay gives an answer that did not wait for the disk the time to come first.
      const slowly = ["-e", "inject=fdatasync,pwrite64:delay_enter=100000"];
      const detach = await trace(
        pids,
        "-s",
        "20000",
        "-e",
        "trace=pwrite64,writev,pwritev,fdatasync,sendto",
        ...slowly,
      );
      await poll.edit({ title: "Traced title" });
      const lines = await detach();
      const after = (start, pattern) => lines.findIndex((line, place) => place > start && pattern.test(line));
      const written = after(-1, /write.*Traced title/);
      const synced = after(written, /fdatasync.* = 0/);
      const marked = after(synced, /pwrite64.* = \d+/);
      const answered = after(-1, /sendto.*HTTP\/1.1 200/);
      assert.ok(
        written >= 0 && synced > written && marked > synced && answered > marked,
        `${[written, synced, marked, answered]}`,
      );
      const descriptor = lines[after(synced, /pwrite64\(/)].match(/pwrite64\((\d+)/)[1];
      const flags = parseInt(
        readFileSync(`/proc/${pids[0]}/fdinfo/${descriptor}`, "utf8").match(/flags:\s+(\d+)/)[1],
        8,
      );
      assert.ok(flags & 0o10000, "the mark is written with O_DSYNC");
    },
  );

  test("a clock that steps back and forward loses no write, forgets no msgId and expires nothing", async (t) => {
    const { env, setClock } = fakeClock("clock");
    const server = await serverFor(t, { env, args: ["--retention", "10s"] });
    const poll = await createPoll(server);
    const socket = await server.connect();
    const vote = (choice, msgId) => socket.invokePublish("poll/vote", { poll: poll.id, choice: [choice], msgId });
    await vote(0, "first");
    for (const [step, days] of [-3, 300, 0].entries()) {
      setClock(`${days < 0 ? "" : "+"}${days}d`);
      assert.equal(Math.round(((await server.ok("GET", "/api/server")).now - Date.now()) / 86_400_000) + 0, days);
      if (days > 0) await eventually(() => server.log.includes("the clock has stepped forward"));
      assert.equal((await vote((step + 1) % 3, `step ${step}`)).index, step + 1);
      assert.equal((await vote(0, "first")).index, 0);
      await poll.edit({ maxVotersPerAddress: step + 5 });
      assert.equal((await server.ok("GET", `/api/polls/${poll.id}`)).maxVotersPerAddress, step + 5);
      await eventually(async () => (await tallyOf(server, poll)).counts[(step + 1) % 3] === 1);
    }
    assert.deepEqual((await tallyOf(server, poll)).counts, [1, 0, 0]);
  });

  test("a clock that is a day ahead, for a moment or from the start, closes nothing and keeps nobody waiting", async (t) => {
    const { env, setClock } = fakeClock("ahead");
    setClock("+1d");
    const server = await serverFor(t, { env });
    const board = await createBoard(server, { slowModeSeconds: 30 });
    const canvas = await createCanvas(server, { cooldownSeconds: 30 });
    const voter = await server.voter();
    const takePart = async () => {
      assert.equal((await canvas.paint(voter, 0, 0, "#000000")).status, 200);
      await canvas.fill(0, 0, 100, 100, "#FF0000");
      return Date.parse((await server.node(await board.post(voter, "Hello"))).fields.createdAt);
    };
    await takePart();
    setClock("+0");
    await server.restart();
    assert.ok((await takePart()) <= Date.now());

    const poll = await createPoll(server, { closesAt: new Date(Date.now() + 3_600_000).toISOString() });
    setClock("+1d");
    await poll.cast({ choice: [0] });
    setClock("+0");
    await poll.cast({ choice: [0] });
  });

  test("a second instance on the same folder or the same port is refused, and the first goes on", async (t) => {
    const server = await serverFor(t, { args: ["--gateways", "2"] });
    assert.match(await refusedStart(server.data), /already running/);
    for (const stage of ["storage", "gateway"]) {
      assert.match((await plenum([stage, "--data", server.data], { timeout: 20_000 })).stderr, /another .* is using/);
    }
    const samePort = await plenum([...upArguments(path("second"), server.port), "--gateways", "2"], {
      timeout: 20_000,
    });
    assert.deepEqual([samePort.status, samePort.stdout], [1, ""]);
    assert.match(samePort.stderr, /cannot listen on .*in use/);
    await createPoll(server);
  });

  test("up waits for the storage process of an instance that is still dying", async (t) => {
    const server = await serverFor(t);
    await server.halt();
    const holder = spawn("flock", [join(server.data, "run/storage.lock"), "sh", "-c", "echo held; sleep 1"]);
    await once(holder.stdout, "data");
    await server.start();
    await createPoll(server);
  });

  test("a truncated data file and an unknown format are reported by name, and left as they are", async (t) => {
    const server = await serverFor(t);
    await (await createPoll(server)).relay(await server.connect(), 3000);
    await server.halt();
    const copy = (name) => {
      cpSync(server.data, path(name), { recursive: true, filter: (source) => !source.endsWith("/run") });
      return path(name);
    };
    const { size } = statSync(join(server.data, "store/data.mdb"));
    for (const length of [0, 100, 8192, 16_384, size - 1000]) {
      const file = join(copy(`cut-${length}`), "store/data.mdb");
      truncateSync(file, length);
      assert.ok((await refusedStart(path(`cut-${length}`))).includes(file));
      assert.ok((await plenum(["backup", "--data", path(`cut-${length}`), path("unmade")])).stderr.includes(file));
      assert.equal(statSync(file).size, length);
    }

    writeFileSync(join(copy("future"), "format"), "99\n");
    const state = () =>
      readdirSync(path("future"), { recursive: true }).map((name) => [name, statSync(path(`future/${name}`)).mtimeMs]);
    const before = state();
    assert.match(
      await refusedStart(path("future")),
      /future\/format states format "99", and this release reads format \d/,
    );
    assert.deepEqual(state(), before);
  });
});
