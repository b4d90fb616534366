// Damage to the store is noticed, named and contained, and an older copy of it can be served.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { createCanvas } from "./canvases.js";
import { changeStore, copyFolder, makeSample, PAGE, placesOf, tryDamage } from "./damage.js";
import { afterShell, scratch, serverFor } from "./fixtures.js";
import { binary, eventually, plenum, root, sleep, subscribe } from "./harness.js";
import { scrape } from "./metrics.js";
import { seed, seededRandom } from "./numbers.js";
import { createPoll } from "./polls.js";
import { refused } from "./refusals.js";

const path = scratch();
let sample;
before(async () => (sample = await makeSample(path("sample"))));

const released = join(root, "tests/released/format-1");
const saved = JSON.parse(readFileSync(join(released, "saved.json")));
function releasedFolder(name) {
  mkdirSync(path(name), { mode: 0o700 });
  execFileSync("tar", ["--no-same-owner", "-xzf", join(released, "data.tar.gz"), "-C", path(name)]);
  return path(name);
}

const isSetAside = (server, id) =>
  eventually(async () => server.log.includes(id) && (await scrape(server)).sum("item_damaged", id) === 1);

test("a flipped ballot sets its poll aside, leaves its signed result, and stops a backup", async (t) => {
  const [{ id, hostKey, tally, ballots }, other] = sample.polls;
  const data = copyFolder(path("sample"), path("flipped"));
  assert.equal((await plenum(["check", "--data", data])).status, 0);
  changeStore(data, (bytes) => placesOf(bytes, ballots[500].voter).forEach((at) => (bytes[at + 12] ^= 1)));
  const check = await plenum(["check", "--data", data]);
  assert.deepEqual([check.status, check.stdout.match(/^\w{16}\b/gm)], [1, [id]]);
  assert.match((await plenum(["backup", "--data", data, path("unmade")])).stderr, /is damaged, so no backup/);
  assert.ok(!existsSync(path("unmade")));

  const server = await serverFor(t, { data });
  await isSetAside(server, id);
  await refused(server.ok("GET", `/api/polls/${id}/audit`), "Conflict", /damaged/);
  await refused(server.ok("PATCH", `/api/polls/${id}`, { closed: false }, hostKey), "Conflict", /damaged/);
  assert.deepEqual((await server.node(`${id}/tally`)).fields, tally);
  await server.ok("POST", `/api/polls/${other.id}/votes`, { choice: [0] }, await server.voter());
  assert.match((await plenum(["check", "--data", data])).stdout, new RegExp(`^${id} has been set aside`));
  assert.equal(readdirSync(join(data, "store")).filter((name) => name.startsWith("damaged-")).length, 1);
  await server.ok("DELETE", `/api/polls/${id}`, undefined, hostKey);
  await eventually(async () => (await scrape(server)).sum("item_damaged") === 0);
  assert.equal((await plenum(["check", "--data", data])).status, 0);
});

test("a page of ballots that is zeroed under a running server lets nobody vote again", async (t) => {
  const { id, hostKey, ballots } = sample.polls[1];
  const server = await serverFor(t, { data: copyFolder(path("sample"), path("zeroed")) });
  await sleep(3000); // before that, `up` takes a stage's exit for a failure to start
  const file = join(server.data, "store/data.mdb");
  for (const at of placesOf(readFileSync(file), ballots[7].voter)) {
    const bytes = ["bs=1", `seek=${at}`, `count=${PAGE - (at % PAGE)}`];
    execFileSync("dd", ["if=/dev/zero", `of=${file}`, "conv=notrunc", "status=none", ...bytes]);
  }
  const again = () =>
    server.api("POST", `/api/polls/${id}/votes`, { token: hostKey, body: { voter: "7", choice: [2] } });
  await eventually(async () => {
    const { status, body } = await again();
    assert.ok(status >= 400);
    return body.error.reason === "damaged";
  });
  await isSetAside(server, id);
});

test("random changes to a store are harmless or are named", async (t) => {
  t.diagnostic(`seed ${seed}`);
  const random = seededRandom(seed);
  for (let trial = 0; trial < 6; trial++) await tryDamage(copyFolder(path("sample"), path("random")), sample, random);
});

for (const [what, choice, reason] of [
  ["another option", (was) => (was + 1) % 2, /not those that were counted/],
  ["no option", () => 99, /does not fit/],
]) {
  test(`the tabulator signs nothing for a ballot that was changed to ${what} before it had a checksum`, async (t) => {
    const { id } = saved.polls.single;
    const [head, ballot] = readFileSync(join(released, "single.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
    const data = releasedFolder(what);
    changeStore(data, (bytes) =>
      placesOf(bytes, ballot.voter).forEach((at) => (bytes[at + 12] = choice(ballot.choice[0]))),
    );
    const server = await serverFor(t, { data, args: ["--rebuild"] });
    await isSetAside(server, id);
    assert.match((await server.node(id)).fields.damaged, reason);
    assert.deepEqual((await server.node(`${id}/tally`)).fields, head.tally);
    assert.doesNotMatch(server.log, /stage died/);
  });
}

test("an upgrade that is killed at any sync or renaming loses nothing", { skip: process.getuid() !== 0 }, async (t) => {
  let data;
  for (const call of ["fdatasync", "fsync", "rename"]) {
    for (let when = 1; ; when++) {
      data = releasedFolder(`${call}-${when}`);
      const kill = ["-e", `trace=${call}`, "-e", `inject=${call}:signal=KILL:when=${when}`];
      const tracer = spawn("strace", [...kill, binary, "storage", "--data", data], { detached: true, stdio: "ignore" });
      const exited = once(tracer, "exit");
      const isUpgraded = () => readFileSync(join(data, "format"), "utf8") !== "1\n";
      await eventually(() => tracer.signalCode ?? tracer.exitCode ?? isUpgraded());
      if ((tracer.signalCode ?? tracer.exitCode) === null) process.kill(-tracer.pid, "SIGKILL");
      await exited;
      const { status, stdout } = await plenum(["check", "--data", data]);
      assert.equal(status, 0, stdout);
      if (isUpgraded()) break;
      const server = await serverFor(t, { data });
      const audit = await server.ok("GET", `/api/polls/${saved.polls.single.id}/audit`);
      assert.equal(audit, readFileSync(join(released, "single.jsonl"), "utf8"));
      await server.halt();
    }
  }
});

test("after a plain copy is put back in place, nobody resumes from the history that is lost", async (t) => {
  const server = await serverFor(t);
  const canvas = await createCanvas(server, { width: 8, height: 8 });
  const kept = (await canvas.fill(0, 0, 1, 1, "#FF0000")).seq;
  const file = join(server.data, "store/data.mdb");
  cpSync(file, path("plain.mdb"));
  const lost = (await canvas.fill(1, 0, 1, 1, "#00FF00")).seq;
  await server.halt();
  execFileSync("cp", [path("plain.mdb"), file]);
  await server.start();
  for (const x of [2, 3]) assert.ok((await canvas.fill(x, 0, 1, 1, "#0000FF")).seq > lost);

  const socket = await server.connect();
  const since = (seq) => socket.invokePublish("poll/get", { node: `${canvas.id}/pixels`, since: seq });
  assert.ok((await since(lost)).image);
  assert.deepEqual((await since(kept)).fields, { 2: "#0000FF", 3: "#0000FF" });
  await refused(subscribe(socket, "poll/diff", { since: lost }), "Gone");
  await subscribe(await server.connect(), "poll/diff", { since: kept });
});

test("the server runs within the address space of a 39-bit kernel", async (t) => {
  const server = await serverFor(t, { wrapper: afterShell("ulimit -v 536870912") });
  await (await createPoll(server)).cast({ choice: [0] });
});
