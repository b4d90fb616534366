// Three replicated nodes against one machine, and an audience too large for one gateway process.
// The whole cluster, with its NATS servers, shares the one core that a single server gets.
import { rmSync } from "node:fs";
import { startCluster } from "../../tests/system/clusters.js";
import { temporaryFolder } from "../../tests/system/harness.js";
import { crowd, family, median, onServerCore, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const audience = 50_001;
const bulkRuns = 3;

async function withCluster(work) {
  const cluster = await startCluster({ wrapper: onServerCore });
  try {
    const pids = cluster.nodes.flatMap((_, node) => family(cluster.groupOf(node)));
    return await work(cluster.nodes.map((site) => Object.assign(site, { pids })));
  } finally {
    await cluster.stop();
  }
}

async function bulk(server) {
  const { id, hostKey } = await createPoll(server);
  return crowd(server, { items: [id], ...workloads.bulk(hostKey) });
}

// A crowd is one process, with the same limit on files as a gateway, so each node gets its own.
async function showOfHands(nodes) {
  const { id } = await createPoll(nodes[0]);
  const sockets = audience / nodes.length;
  const meetIn = temporaryFolder();
  const plan = { ...workloads.hands(), items: [id], sockets, count: sockets, watchTarget: audience };
  const crowds = await Promise.all(nodes.map((node) => crowd(node, { ...plan, crowds: nodes.length, meetIn })));
  rmSync(meetIn, { recursive: true });
  const start = Math.min(...crowds.map(({ startedAt }) => startedAt));
  const last = (seconds) => Math.max(...crowds.map((figures) => figures.startedAt + seconds(figures))) - start;
  return {
    voted: last(({ seconds }) => seconds),
    seen: last(({ lastScreenMs }) => lastScreenMs / 1000),
    cpuUsEach: Math.max(...crowds.map(({ cpuUsEach }) => cpuUsEach)) / nodes.length,
    updatesEach: crowds.reduce((sum, { updates }) => sum + updates, 0) / audience,
    bytesPerSocket: Math.max(...crowds.map(({ bytesPerSocket }) => bytesPerSocket)) / nodes.length,
  };
}

export default async function measure() {
  const alone = [];
  const replicated = [];
  for (let run = 0; run < bulkRuns; ++run) {
    alone.push(await withServer(bulk));
    replicated.push(await withCluster((nodes) => bulk(nodes[0])));
  }
  const typical = (runs, figure) => median(runs.map((figures) => figures[figure]));
  const share = typical(replicated, "perSecond") / typical(alone, "perSecond");
  const hands = await withCluster(showOfHands);
  return [
    { name: "bulk: one machine", value: typical(alone, "perSecond"), unit: "/s" },
    { name: "bulk: three replicas", value: typical(replicated, "perSecond"), unit: "/s" },
    { name: "bulk: share of the rate kept", value: 100 * share, unit: "%", target: "at least 25" },
    { name: "bulk: CPU of all three nodes for a ballot", value: typical(replicated, "cpuUsEach"), unit: "µs" },
    { name: "50,001 sockets: all have voted", value: hands.voted, unit: "s", target: "under 10" },
    { name: "50,001 sockets: then all see the count", value: hands.seen - hands.voted, unit: "s", target: "under 2" },
    { name: "50,001 sockets: CPU for each, updates included", value: hands.cpuUsEach, unit: "µs" },
    { name: "50,001 sockets: node messages to each", value: hands.updatesEach },
    { name: "50,001 sockets: memory for each", value: hands.bytesPerSocket, unit: "bytes" },
  ];
}
