// Starts scripts/local-cluster, keeps a cluster busy with ballots, and checks what its replicas made of them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { binary, childrenOf, eventually, root, Site, sleep, temporaryFolder, wordOf } from "./harness.js";
import { servingReplicas } from "./metrics.js";
import { assertLog, createPoll } from "./polls.js";

export const natsPath = { PATH: `${process.env.PATH}:/usr/sbin` };

/** False for Debian 12's NATS. Put a newer one first on the PATH to test what a real cluster runs. */
export const natsCanSync = () => !/v2\.\d\./.test(execFileSync("nats-server", ["--version"], { env: natsPath }));

/** The first of `count` free ports in a row, below those that the kernel gives to outgoing connections. */
async function freePorts(count) {
  for (;;) {
    const first = 20_000 + Math.floor(Math.random() * 12_000);
    const probes = Array.from({ length: count }, (_, offset) => createServer().listen(first + offset, "0.0.0.0"));
    const outcomes = await Promise.allSettled(probes.map((probe) => once(probe, "listening")));
    await Promise.all(probes.map((probe) => new Promise((resolve) => probe.close(resolve))));
    if (outcomes.every(({ status }) => status === "fulfilled")) return first;
  }
}

/** Nodes are numbered from 0 here, and from 1 by the script. */
class LocalCluster {
  log = "";
  scripts = [];

  constructor(port, { folder = temporaryFolder(), env, wrapper = [] }) {
    Object.assign(this, { port, folder, wrapper, env: { ...process.env, PLENUM_BINARY: binary, ...env } });
    this.nodes = [0, 1, 2].map((node) => new Site(port + node));
  }

  dataOf = (node) => join(this.folder, `node${node + 1}`);
  groupOf = (node) => Number(readFileSync(`${this.dataOf(node)}.pid`, "utf8"));

  start(...nodes) {
    const args = [this.folder, this.port, ...nodes.map((node) => node + 1)].map(String);
    const command = [...this.wrapper, join(root, "scripts/local-cluster"), ...args];
    const script = spawn("setpriv", ["--pdeathsig", "TERM", ...command], {
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [script.stdout, script.stderr]) stream.on("data", (text) => (this.log += text));
    this.scripts.push({ script, exited: once(script, "exit") });
  }

  /** Waits until every node is ready and, since a gateway can do with any one replica, until all three serve. */
  async ready() {
    const allServe = async (node) => (await node.ready(40_000)) && (await servingReplicas(node)) === this.nodes.length;
    await Promise.all(this.nodes.map((node) => eventually(() => allServe(node), 40_000))).catch((error) => {
      throw new Error(`the cluster is not ready: ${error.message}\n${this.log}`);
    });
  }

  /** The process of a node whose first argument is `word`: a stage, or "--config" for NATS. */
  pidOf(node, word) {
    const members = childrenOf(this.groupOf(node)).flatMap((pid) => [pid, ...childrenOf(pid)]);
    return members.find((pid) => wordOf(pid) === word);
  }

  /** Kills a node's whole process group, its NATS server included. */
  async kill(node) {
    const group = this.groupOf(node);
    process.kill(-group, "SIGKILL");
    await eventually(() => !existsSync(`/proc/${group}`));
    await sleep(100);
  }

  async halt() {
    for (const node of this.nodes) node.disconnectAll();
    for (const { script } of this.scripts) script.kill();
    await Promise.all(this.scripts.splice(0).map(({ exited }) => exited));
  }

  async stop() {
    await this.halt();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Options: `env`, `wrapper`, and a `folder` that may hold a node1 already. */
export async function startCluster(options = {}) {
  const cluster = new LocalCluster(await freePorts(3), options);
  cluster.start();
  await cluster.ready().catch(async (error) => {
    await cluster.stop();
    throw error;
  });
  return cluster;
}

const optionCount = 8;
const ballotsAtOnce = 3;

/**
 * Voters on every node who keep changing their minds, and repeat a ballot with its msgId until it is acknowledged.
 * No ballot equals one of the few before it, so each adds exactly one entry to the log, and a doubled one adds more.
 */
export class Electorate {
  acknowledged = [];
  running = true;

  static async start(nodes, { votersPerNode, pauseMs }) {
    const electorate = new Electorate();
    const options = Array.from({ length: optionCount }, (_, index) => `Option ${index}`);
    electorate.poll = await createPoll(nodes[0], { options });
    const seats = nodes.flatMap((site, node) => Array.from({ length: votersPerNode }, () => ({ site, node })));
    const sockets = await Promise.all(seats.map(({ site }) => site.connect()));
    electorate.voting = sockets.map((socket, seat) => electorate.keepVoting(socket, seats[seat].node, pauseMs));
    return electorate;
  }

  async keepVoting(socket, node, pauseMs) {
    for (let first = 0; this.running; first += ballotsAtOnce) {
      await Promise.all(Array.from({ length: ballotsAtOnce }, (_, next) => this.cast(socket, node, first + next)));
      await sleep(pauseMs);
    }
  }

  async cast(socket, node, number) {
    const ballot = { poll: this.poll.id, choice: [number % optionCount], msgId: `ballot-${number}` };
    while (!this.abandoned) {
      const sentAt = Date.now();
      try {
        const receipt = await socket.invokePublish("poll/vote", ballot);
        return this.acknowledged.push({ ...receipt, choice: ballot.choice, node, sentAt, at: Date.now() });
      } catch (error) {
        if (!["Timeout", "Unavailable", "BadConnectionError", "TimeoutError"].includes(error.name)) throw error;
        await sleep(50);
      }
    }
  }

  /** Resolves with the milliseconds from `since` until each of `nodes` had acknowledged a ballot sent after it. */
  async resumed(nodes, since = Date.now()) {
    const firstOn = (node) => this.acknowledged.find((ballot) => ballot.node === node && ballot.sentAt > since);
    await eventually(() => nodes.every(firstOn), 60_000);
    return Math.max(...nodes.map((node) => firstOn(node).at)) - since;
  }

  abandon() {
    this.running = false;
    this.abandoned = true;
  }

  /** Lets every ballot finish, and checks that each node's log is exactly what was acknowledged. */
  async finishAndCheck(nodes) {
    this.running = false;
    await Promise.all(this.voting);
    await this.poll.edit({ closed: true });
    await eventually(async () => {
      const tallies = await Promise.all(nodes.map((node) => node.node(`${this.poll.id}/tally`)));
      for (const tally of tallies) assert.deepEqual(tally, tallies[0]);
      assert.equal(tallies[0].fields.size, this.acknowledged.length);
      return tallies[0].fields.final;
    });
    for (const node of nodes) await assertLog(node, this.poll, this.acknowledged);
  }
}
