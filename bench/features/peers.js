// The headline workloads on Plenum, its peers and the floor: the median of three runs of each.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { eventually, freePort, root, temporaryFolder } from "../../tests/system/harness.js";
import { crowd, median, onServerCore, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const folder = join(root, "bench/peers");
const socketCluster = join(folder, "socketcluster.js");
const peers = {
  "SocketCluster with LMDB": ({ start, port, data }) => start("node", socketCluster, port, "lmdb", data),
  "SocketCluster with Redis": async ({ start, port, data }) => {
    const durable = ["--save", "", "--appendonly", "yes", "--appendfsync", "always"];
    start("redis-server", "--port", 0, "--unixsocket", `${data}/redis`, "--dir", data, ...durable);
    await eventually(() => existsSync(`${data}/redis`));
    start("node", socketCluster, port, "redis", `${data}/redis`);
  },
  floor: ({ start, port }) => start(join(root, "build/floor"), port),
};

async function runPeer(launch, workload) {
  const children = [];
  const start = (...words) =>
    children.push(spawn(onServerCore[0], [...onServerCore.slice(1), ...words.map(String)], { stdio: "ignore" }));
  const [port, data] = [await freePort(), temporaryFolder()];
  try {
    await launch({ start, port, data });
    await eventually(async () => {
      const probe = connect(port, "127.0.0.1");
      await once(probe, "connect");
      return probe.destroy();
    });
    return await crowd({ port, pids: children.map(({ pid }) => pid) }, { items: ["p"], ...workload("k".repeat(41)) });
  } finally {
    await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(data, { recursive: true });
  }
}

const runPlenum = (workload) =>
  withServer(async (server) => {
    const poll = await createPoll(server);
    const plan = workload(poll.hostKey);
    const figures = await crowd(server, { items: [poll.id], ...plan });
    const voters = plan.seconds ? plan.sockets : figures.answered;
    await eventually(async () => (await server.ok("GET", `/api/polls/${poll.id}`)).tally.voters === voters);
    return figures;
  });

async function compare(workload) {
  const runs = { Plenum: [], ...Object.fromEntries(Object.keys(peers).map((name) => [name, []])) };
  for (let repeat = 0; repeat < 3; repeat++) {
    runs.Plenum.push(await runPlenum(workload));
    for (const [name, launch] of Object.entries(peers)) runs[name].push(await runPeer(launch, workload));
  }
  return runs;
}

function rowsOf(title, runs, figure, unit, target) {
  const medians = Object.entries(runs).map(([name, all]) => [name, median(all.map((run) => run[figure]))]);
  const [[, own], ...others] = medians;
  const ratios = others
    .filter(([name]) => name !== "floor")
    .map(([, peer]) => (unit === "/s" ? own / peer : peer / own));
  return [
    ...medians.map(([name, value]) => ({ name: `${title}: ${name}`, value, unit })),
    { name: `${title}: Plenum against the best peer`, value: Math.min(...ratios), unit: "times", target },
  ];
}

export default async function measure() {
  execFileSync("npm", ["install", "--silent", "--no-package-lock"], { cwd: folder });
  const votes = await compare(workloads.votes);
  return [
    ...rowsOf("votes", votes, "perSecond", "/s", 2),
    ...rowsOf("memory", votes, "bytesPerSocket", "bytes a socket", 3),
    ...rowsOf("bulk", await compare(workloads.bulk), "perSecond", "/s", 4),
    ...rowsOf("hands", await compare(workloads.hands), "lastScreenMs", "ms", 4),
    ...rowsOf("fanout", await compare(workloads.fanout), "lastScreenMs", "ms", 2),
  ];
}
