// One local cluster, which began as a single machine. tests/long/ has the partitions and the slower faults.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Electorate, natsCanSync, startCluster } from "./clusters.js";
import { binary, eventually, plenum, put, sleep, startServer, subscribe, temporaryFolder, watch } from "./harness.js";
import { createPoll } from "./polls.js";

const vote = async (site, { id }, choice, token) =>
  site.ok("POST", `/api/polls/${id}/votes`, { choice: [choice] }, token ?? (await site.voter()));
const countsOn = async (site, { id }) => (await site.ok("GET", `/api/polls/${id}`)).tally.counts.join();

let cluster, nodes, earlier;

before(async () => {
  const folder = temporaryFolder();
  const alone = await startServer({ data: join(folder, "node1") });
  earlier = { poll: await createPoll(alone), token: await alone.voter() };
  await vote(alone, earlier.poll, 0, earlier.token);
  await alone.stop();
  cluster = await startCluster({ folder });
  ({ nodes } = cluster);
});
after(() => cluster.stop());

/** A new folder with the cluster's keys and none of its data. */
function newMachine(name) {
  const data = join(cluster.folder, name);
  const input = execFileSync(binary, ["keys", "export", "--data", cluster.dataOf(0)]);
  execFileSync(binary, ["keys", "import", "--data", data], { input });
  return data;
}

const storageOn = (data, ...args) => plenum(["storage", "--data", data, ...args], { timeout: 20_000 });
const natsUrl = () => `nats://127.9.2.2:${cluster.port}`;

test("a single machine becomes a cluster with its data and its voters", async () => {
  assert.equal((await vote(nodes[2], earlier.poll, 1, earlier.token)).index, 1);
  for (const node of nodes) await eventually(async () => (await countsOn(node, earlier.poll)) === "0,1,0");
});

test("what one node has acknowledged, the next shows at once, even to a new subscriber", async () => {
  const poll = await createPoll(nodes[0]);
  const sockets = await Promise.all(nodes.map((node) => node.connect()));
  for (const node of nodes) await watch(await node.connect(), poll.id);
  for (let round = 0; round < 30; ++round) {
    const [title, next] = [`Round ${round}`, (round + 1) % 3];
    await nodes[round % 3].ok("PATCH", `/api/polls/${poll.id}`, { title }, poll.hostKey);
    const [read, seen] = await Promise.all([
      nodes[next].ok("GET", `/api/polls/${poll.id}`),
      watch(sockets[next], poll.id),
    ]);
    await seen.until(() => seen.messages.length > 0);
    assert.deepEqual([read.title, seen.messages[0].fields.title], [title, title]);
    seen.channel.unsubscribe();
    seen.channel.close();
  }
});

test("a cooldown and a msgId hold on every node", async () => {
  const { id } = await nodes[0].ok("POST", "/api/canvases", { title: "Wall" });
  const token = await nodes[1].voter();
  const paint = (node, key) =>
    node.api("POST", `/api/canvases/${id}/pixels`, {
      body: { x: 1, y: 1, color: "#FF0000" },
      token,
      headers: { "idempotency-key": key },
    });
  const racing = await Promise.all(nodes.map((node, index) => paint(node, `try-${index}`)));
  assert.deepEqual(racing.map(({ status }) => status).sort(), [200, 429, 429]);
  const winner = racing.findIndex(({ status }) => status === 200);
  for (const node of nodes) assert.deepEqual((await paint(node, `try-${winner}`)).body, racing[winner].body);
});

test("presence counts a voter once, whichever nodes their tabs are on", async () => {
  const { id } = await createPoll(nodes[0]);
  const token = await nodes[0].voter();
  const tabs = await Promise.all([...nodes.map((node) => node.connect({ token })), nodes[2].connect()]);
  const views = await Promise.all(tabs.map((tab) => subscribe(tab, `poll/presence/${id}`)));
  for (const view of views) await view.until(() => view.messages.at(-1).count === 2);
  tabs[3].disconnect();
  await views[0].until(() => views[0].messages.at(-1).count === 1);
});

test("a subscription resumes on another node with nothing lost or repeated", async () => {
  const poll = await createPoll(nodes[0], { public: true });
  const stayed = await subscribe(await nodes[0].connect(), "poll/diff");
  for (const node of nodes) await vote(node, poll, 0);
  await stayed.until(() => stayed.messages.length > 2);
  const resumed = await subscribe(await nodes[1].connect(), "poll/diff", { since: stayed.messages[1].seq });
  await vote(nodes[2], poll, 1);
  await eventually(() => {
    assert.deepEqual(resumed.messages, stayed.messages.slice(2));
    return JSON.stringify(resumed.messages).includes("[3,1,0]");
  });
});

test("a burst of writes far above the payload limit of NATS lands whole", async () => {
  const { id, hostKey } = await nodes[0].ok("POST", "/api/boards", { title: "Essays" });
  const sockets = await Promise.all([0, 1, 2, 3].map(() => nodes[0].connect()));
  const storage = cluster.pidOf(0, "storage");
  process.kill(storage, "SIGSTOP");
  const texts = Array.from({ length: 400 }, (_, index) => `${index} ${"😜".repeat(1000)}`);
  const posting = texts.map((text, index) =>
    put(sockets[index % 4], "POST", `/api/boards/${id}/posts`, { text }, hostKey),
  );
  await sleep(700);
  process.kill(storage, "SIGCONT");
  const last = (await Promise.all(posting)).at(-1);
  assert.equal((await nodes[1].node(last.id)).fields.text, texts.at(-1));
});

test("a machine with only a gateway and a validator joins through one node, and leaves", async () => {
  const bus = (node) => `tcp://127.9.${node}.1:${cluster.port}`;
  const edge = await startServer({
    data: newMachine("edge"),
    args: ["--stages", "gateway,validator", "--gateways", "1", "--bus-listen", bus(4), "--bus-connect", bus(2)],
  });
  const poll = await createPoll(edge);
  try {
    const tally = await watch(await edge.connect(), `${poll.id}/tally`);
    await vote(edge, poll, 1, await nodes[0].voter());
    await vote(nodes[2], poll, 1, await edge.voter());
    await tally.until(({ voters }) => voters === 2);
  } finally {
    await edge.stop();
  }
  assert.equal((await vote(nodes[1], poll, 0)).index, 2);
});

test("imported keys are private, and never replace those of another instance", async () => {
  const keys = join(newMachine("private"), "keys");
  assert.ok(!readdirSync(keys).includes("admin.key"));
  for (const name of readdirSync(keys)) assert.equal(statSync(join(keys, name)).mode & 0o077, 0);
  const other = join(cluster.folder, "other");
  await plenum(["keys", "init", "--data", other]);
  const importing = (input) => () =>
    execFileSync(binary, ["keys", "import", "--data", other], { input, stdio: "pipe" });
  assert.throws(importing((await plenum(["keys", "export", "--data", cluster.dataOf(0)])).stdout), /another instance/);
  assert.throws(importing('{"secret": "x"}'), /not what plenum keys export prints/);
});

test("storage refuses to serve a store that would split the data", async () => {
  assert.match((await storageOn(newMachine("lone"))).stderr, /another machine's keys/);
  const { status, stderr } = await storageOn(newMachine("empty"), "--nats", natsUrl(), "--nats-test-cluster", "true");
  assert.equal(status, 1);
  assert.match(stderr, /started from other data than this store.*backup of a working replica/);
});

test("a NATS server that acknowledges before it syncs is refused", async (t) => {
  if (natsCanSync()) return t.skip("the installed nats-server can sync");
  const { status, stderr } = await storageOn(newMachine("strict"), "--nats", natsUrl());
  assert.equal(status, 1);
  assert.match(stderr, /is version 2\.\d\.\d+, which acknowledges.*2\.10\.23 or later/);
});

test("a backup of a replica can be served by itself", async () => {
  const data = join(cluster.folder, "copy");
  assert.equal((await plenum(["backup", "--data", cluster.dataOf(1), data])).status, 0);
  const alone = await startServer({ data });
  try {
    await vote(alone, earlier.poll, 0);
    await eventually(async () => (await countsOn(alone, earlier.poll)) === "1,1,0");
  } finally {
    await alone.stop();
  }
});

test("no acknowledged ballot is lost or doubled when a node is killed and its store replaced", async (t) => {
  for (const node of nodes) node.disconnectAll();
  const electorate = await Electorate.start(nodes, { votersPerNode: 4, pauseMs: 50 });
  t.after(() => electorate.abandon());
  await electorate.resumed([0, 1, 2]);
  const backup = join(cluster.folder, "seed");
  await plenum(["backup", "--data", cluster.dataOf(1), backup]);
  await cluster.kill(0);
  await electorate.resumed([1, 2]);
  assert.match((await storageOn(cluster.dataOf(0))).stderr, /one replica of a cluster/);

  rmSync(join(cluster.dataOf(0), "store"), { recursive: true });
  renameSync(join(backup, "store"), join(cluster.dataOf(0), "store"));
  cluster.start(0);
  await cluster.ready();
  await electorate.resumed([0, 1, 2]);
  await electorate.finishAndCheck(nodes);
  assert.doesNotMatch(cluster.log, /replica stopped|differs from/);
});
