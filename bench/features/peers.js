// The headline workloads on Plenum, its peers and the floor: the median of three runs of each.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { makeCertificate } from "../../tests/system/certificates.js";
import { eventually, freePort, root, temporaryFolder } from "../../tests/system/harness.js";
import { crowd, median, onServerCore, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const folder = join(root, "bench/peers");
const bun = [join(folder, "node_modules/.bin/bun"), join(folder, "bun.js")];
const setups = {
  "Bun with LMDB": [bun, "lmdb"],
  "Bun with Redis": [bun, "redis"],
  "SocketCluster with Redis": [["node", join(folder, "socketcluster.js")], "redis"],
};
// Each starts what it needs, and resolves with where a peer finds it.
const stores = {
  lmdb: (_start, data) => data,
  async redis(start, data) {
    const durable = ["--save", "", "--appendonly", "yes", "--appendfsync", "always"];
    start("redis-server", "--port", 0, "--unixsocket", `${data}/redis`, "--dir", data, ...durable);
    await eventually(() => existsSync(`${data}/redis`));
    return `${data}/redis`;
  },
};

function peersWith(certificate) {
  const files = certificate ? [certificate.cert, certificate.key] : [];
  const peers = {};
  for (const [name, [program, store]] of Object.entries(setups)) {
    peers[name] = async ({ start, port, data }) =>
      start(...program, port, store, await stores[store](start, data), ...files);
  }
  return certificate ? peers : { ...peers, floor: ({ start, port }) => start(join(root, "build/floor"), port) };
}

async function runPeer(launch, workload, tls) {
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
    return await crowd(
      { port, tls, pids: children.map(({ pid }) => pid) },
      { items: ["p"], ...workload("k".repeat(41)) },
    );
  } finally {
    await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(data, { recursive: true });
  }
}

const runPlenum = (workload, certificate) =>
  withServer(
    async (server) => {
      if (certificate) server.trust(certificate.ca);
      const poll = await createPoll(server);
      const plan = workload(poll.hostKey);
      const figures = await crowd(server, { items: [poll.id], ...plan });
      const voters = plan.seconds ? plan.sockets : figures.answered;
      await eventually(async () => (await server.ok("GET", `/api/polls/${poll.id}`)).tally.voters === voters);
      return figures;
    },
    { args: certificate?.args },
  );

async function compare(workload, certificate) {
  const runs = { Plenum: [] };
  for (let repeat = 0; repeat < 3; repeat++) {
    runs.Plenum.push(await runPlenum(workload, certificate));
    for (const [name, launch] of Object.entries(peersWith(certificate)))
      (runs[name] ??= []).push(await runPeer(launch, workload, certificate));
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
  const certificate = makeCertificate();
  const secure = await compare(workloads.votes, certificate);
  const votes = await compare(workloads.votes);
  return [
    ...rowsOf("TLS votes", secure, "perSecond", "/s", 1.25),
    ...rowsOf("TLS hands", await compare(workloads.hands, certificate), "lastScreenMs", "ms", 1.5),
    ...rowsOf("TLS fanout", await compare(workloads.fanout, certificate), "lastScreenMs", "ms", 1),
    ...rowsOf("TLS connect", secure, "cpuUsToConnect", "µs", 1 / 1.5),
    ...rowsOf("TLS memory", secure, "bytesPerSocket", "bytes a socket"),
    ...rowsOf("votes", votes, "perSecond", "/s", 1.3),
    ...rowsOf("bulk", await compare(workloads.bulk), "perSecond", "/s", 2.5),
    ...rowsOf("hands", await compare(workloads.hands), "lastScreenMs", "ms", 1.5),
    ...rowsOf("fanout", await compare(workloads.fanout), "lastScreenMs", "ms", 1),
    ...rowsOf("memory", votes, "bytesPerSocket", "bytes a socket"),
  ];
}
