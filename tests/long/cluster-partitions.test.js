// Kills, cuts off and restarts three machines under load. It needs iproute2, nftables, and root or user namespaces.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { tokenOf } from "../system/accounts.js";
import { Electorate, natsPath } from "../system/clusters.js";
import { eventually, sleep, temporaryFolder } from "../system/harness.js";
import { replicasCounting, servingReplicas } from "../system/metrics.js";
import { buildMachines } from "./namespaces.js";

// It runs itself again with a network of its own, so that no link or rule touches the real one.
if (process.argv[2] !== "inside") {
  const namespaces = ["--net", "--mount", ...(process.getuid() === 0 ? [] : ["--map-root-user"])];
  const { status } = spawnSync("unshare", [...namespaces, process.execPath, fileURLToPath(import.meta.url), "inside"], {
    env: { ...process.env, ...natsPath },
    stdio: "inherit",
  });
  process.exit(status ?? 1);
}

const copiesCheckMs = 5500;
const everyNode = [0, 1, 2];
const othersThan = (node) => everyNode.filter((other) => other !== node);

test("three machines keep every acknowledged ballot through kills, partitions and a restart", async (t) => {
  const folder = temporaryFolder();
  const machines = buildMachines(folder);
  t.after(async () => {
    for (const machine of machines) machine.disconnectAll();
    await Promise.all(machines.map((machine) => machine.kill()));
    rmSync(folder, { recursive: true });
  });
  const admin = await tokenOf(machines[0], "admin");
  const allServe = () =>
    Promise.all(
      machines.map((machine) => eventually(async () => (await servingReplicas(machine, admin)) === 3, 60_000)),
    )
      .then(() => Promise.all(machines.map((machine) => machine.ready())))
      .catch((error) => assert.fail(`${error.message}\n${machines.map(({ log }) => log).join("\n")}`));
  const majorityResumes = async (node, fault) => {
    const pauseMs = await electorate.resumed(othersThan(node));
    t.diagnostic(`${machines[node].name} ${fault}: the others took writes again after ${pauseMs} ms`);
  };
  const recover = async () => {
    await allServe();
    await electorate.resumed(everyNode);
    // A replica serves before its NATS server has caught up, and a second fault until then would leave no majority.
    await sleep(copiesCheckMs);
    await eventually(async () => (await replicasCounting(3, machines[0], admin)) === 3, 180_000);
  };

  for (const machine of machines) machine.start();
  await allServe();
  const electorate = await Electorate.start(machines, { votersPerNode: 20, pauseMs: 50 });
  t.after(() => electorate.abandon());
  await recover();

  // Taking each in turn is sure to take the stream's leader.
  for (const [node, machine] of machines.entries()) {
    await machine.kill();
    await majorityResumes(node, "killed");
    await sleep(1000);
    machine.start();
    await recover();
  }

  for (const [node, machine] of machines.entries()) {
    machine.cutOff();
    const cutAt = Date.now();
    await majorityResumes(node, "cut off");
    await eventually(async () => (await machine.api("GET", "/readyz")).status === 503);
    const refused = await machine.api("POST", "/api/polls", { body: { title: "Minority", options: ["A", "B"] } });
    assert.equal(refused.body.error.name, "Unavailable");
    const minority = electorate.acknowledged.filter((ballot) => ballot.node === node && ballot.sentAt > cutAt);
    assert.deepEqual(minority, []);
    machine.heal();
    await recover();
  }

  await Promise.all(machines.map((machine) => machine.kill()));
  for (const machine of machines) machine.start();
  await recover();

  await electorate.finishAndCheck(machines);
  t.diagnostic(`${electorate.acknowledged.length} ballots`);
  for (const { log } of machines) assert.doesNotMatch(log, /replica stopped|differs from|stage died/);
});
