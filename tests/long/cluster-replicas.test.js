// What makes a replica stop, on scripts/local-cluster.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Electorate, servingReplicas, startCluster } from "../system/clusters.js";
import { eventually, sleep } from "../system/harness.js";

async function clusterFor(context, env) {
  const cluster = await startCluster({ env });
  context.after(() => cluster.stop());
  return cluster;
}

async function postMegabytes(site, megabytes) {
  const { id, hostKey } = await site.ok("POST", "/api/boards", { title: "Essays" });
  const socket = await site.connect();
  const post = { method: "POST", path: `/api/boards/${id}/posts`, body: { text: "😜".repeat(1000) }, hostKey };
  for (let megabyte = 0; megabyte < megabytes; ++megabyte) {
    await Promise.all(Array.from({ length: 250 }, () => socket.invokePublish("poll/put", post)));
  }
}

async function checkAgreement(cluster) {
  await cluster.ready();
  const electorate = await Electorate.start(cluster.nodes, { votersPerNode: 2, pauseMs: 50 });
  await electorate.resumed([0, 1, 2]);
  await electorate.finishAndCheck(cluster.nodes);
}

const writesAgain = (site) => eventually(() => site.ok("POST", "/api/boards", { title: "Anyone there?" }), 30_000);

test("a replica behind the stream's retention says so, and comes back from a backup", async (context) => {
  const cluster = await clusterFor(context, { PLENUM_NATS_RETENTION_BYTES: "5MB" });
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

test("a replica that cannot commit stops, refuses nothing, and catches up once it can", async (context) => {
  const cluster = await clusterFor(context);
  await sleep(3000); // `up` gives up on a stage that fails sooner
  const room = statSync(join(cluster.dataOf(1), "store/data.mdb")).size + 500_000;
  execFileSync("prlimit", ["--pid", String(cluster.pidOf(1, "storage")), `--fsize=${room}`]);
  await postMegabytes(cluster.nodes[1], 2);
  assert.match(cluster.log, /stage died.*storage/);
  await checkAgreement(cluster);
  assert.doesNotMatch(cluster.log, /differs from/);
});

test("replicas stop when the stream has lost what they applied", async (context) => {
  const cluster = await clusterFor(context);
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
