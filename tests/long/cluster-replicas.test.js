// What makes a replica stop, on scripts/local-cluster.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Electorate, natsPath, startCluster } from "../system/clusters.js";
import { eventually, freePort, plenum, put, sleep, temporaryFolder } from "../system/harness.js";
import { replicasCounting, servingReplicas } from "../system/metrics.js";

async function clusterFor(t, env) {
  const cluster = await startCluster({ env });
  t.after(() => cluster.stop());
  return cluster;
}

async function postMegabytes(site, megabytes) {
  const { id, hostKey } = await site.ok("POST", "/api/boards", { title: "Essays" });
  const socket = await site.connect();
  for (let megabyte = 0; megabyte < megabytes; ++megabyte) {
    await Promise.all(
      Array.from({ length: 250 }, () =>
        put(socket, "POST", `/api/boards/${id}/posts`, { text: "😜".repeat(1000) }, hostKey),
      ),
    );
  }
}

async function checkAgreement(cluster) {
  await cluster.ready();
  const electorate = await Electorate.start(cluster.nodes, { votersPerNode: 2, pauseMs: 50 });
  await electorate.resumed([0, 1, 2]);
  await electorate.finishAndCheck(cluster.nodes);
}

const writesAgain = (site) => eventually(() => site.ok("POST", "/api/boards", { title: "Anyone there?" }), 30_000);

test("a replica behind the stream's retention says so, and comes back from a backup", async (t) => {
  const cluster = await clusterFor(t, { PLENUM_NATS_RETENTION_BYTES: "5MB" });
  await cluster.kill(2);
  await writesAgain(cluster.nodes[0]);
  await postMegabytes(cluster.nodes[0], 8);
  cluster.start(2);
  await eventually(() => /needs message \d+, and the stream now starts at \d+/.test(cluster.log), 30_000);

  await cluster.halt();
  rmSync(cluster.dataOf(2), { recursive: true });
  cluster.start();
  await checkAgreement(cluster);
});

test("a replica that cannot commit stops, refuses nothing, and catches up once it can", async (t) => {
  const cluster = await clusterFor(t);
  await sleep(3000); // `up` gives up on a stage that fails sooner
  const room = statSync(join(cluster.dataOf(1), "store/data.mdb")).size + 500_000;
  execFileSync("prlimit", ["--pid", String(cluster.pidOf(1, "storage")), `--fsize=${room}`]);
  await postMegabytes(cluster.nodes[1], 2);
  assert.match(cluster.log, /stage died.*storage/);
  await checkAgreement(cluster);
  assert.doesNotMatch(cluster.log, /differs from/);
});

test("replicas stop when the stream has lost what they applied", async (t) => {
  const cluster = await clusterFor(t);
  const streams = [0, 1, 2].map((node) => join(cluster.dataOf(node), "nats/jetstream"));
  await cluster.halt();
  for (const stream of streams) cpSync(stream, `${stream}.old`, { recursive: true });
  cluster.start();
  await checkAgreement(cluster);
  await cluster.halt();

  for (const stream of streams) {
    rmSync(stream, { recursive: true });
    cpSync(`${stream}.old`, stream, { recursive: true });
  }
  cluster.start();
  await eventually(() => cluster.log.match(/replica stopped: the stream has lost messages/g).length >= 3, 40_000);
  await sleep(3000);
  for (const node of cluster.nodes) assert.equal(await servingReplicas(node).catch(() => 0), 0);
});

test("a node whose NATS server has died is served by another node's replica, and the lost copy is reported", async (t) => {
  const cluster = await clusterFor(t);
  await eventually(async () => (await replicasCounting(3, cluster.nodes[1])) === 3);
  const electorate = await Electorate.start(cluster.nodes, { votersPerNode: 2, pauseMs: 50 });
  t.after(() => electorate.abandon());
  process.kill(cluster.pidOf(0, "--config"), "SIGKILL");
  await electorate.resumed([0, 1, 2]);
  await eventually(async () => (await servingReplicas(cluster.nodes[0])) === 2);
  await cluster.nodes[0].ready();
  await eventually(async () => (await replicasCounting(2, cluster.nodes[1])) === 2, 30_000);
  assert.match(cluster.log, /"NATS server not keeping the stream" name="node1"/);
  await electorate.finishAndCheck(cluster.nodes);
});

test("a replica signs in to NATS over TLS, and says so if it cannot", async (t) => {
  const folder = temporaryFolder();
  const [key, certificate, config] = ["key", "certificate", "nats.conf"].map((name) => join(folder, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  const port = await freePort();
  writeFileSync(
    config,
    `listen: "127.0.0.1:${port}"
     tls { cert_file: "${certificate}", key_file: "${key}" }
     accounts { PLENUM { users: [{ user: own, password: right }] } }`,
  );
  const nats = spawn("nats-server", ["--config", config], { env: natsPath });
  t.after(() => {
    nats.kill();
    rmSync(folder, { recursive: true });
  });
  const complaintOf = async (name, password, ...args) => {
    const settings = ["--nats", `nats://own:${password}@localhost:${port}`, "--nats-test-cluster", "true", ...args];
    const { stderr } = await plenum(["storage", "--data", join(folder, name), ...settings], { timeout: 12_000 });
    assert.ok(!stderr.includes(password));
    return stderr;
  };
  const [signedIn, wrongPassword, untrusted] = await Promise.all([
    complaintOf("first", "right", "--nats-ca", certificate),
    complaintOf("second", "mistaken", "--nats-ca", certificate),
    complaintOf("third", "right"),
  ]);
  assert.match(signedIn, /JetStream/);
  for (const complaint of [wrongPassword, untrusted]) assert.match(complaint, /cannot sign in to NATS/);
});
