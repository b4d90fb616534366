// What the benchmarks share. A server's processes all run on core 0, and the load comes from core 1.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { eventually, plenum, root, sleep, startServer } from "../tests/system/harness.js";
import { scrape } from "../tests/system/metrics.js";

export const onServerCore = ["taskset", "-c", "0"];

/** Runs `work` with a fresh server, and stops it afterwards. */
export async function withServer(work, options = {}) {
  const server = await startServer({ wrapper: onServerCore, ...options });
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** A process and all below it. */
export function family(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
  );
  return [Number(pid), ...children.flatMap(family)];
}

/** The sum of a line of /proc/PID/status or smaps_rollup, such as RssAnon or Pss. */
export function memoryBytes(pids, field = "RssAnon") {
  const file = field === "Pss" ? "smaps_rollup" : "status";
  const kilobytes = (pid) => readFileSync(`/proc/${pid}/${file}`, "utf8").match(`\n${field}:\\s*(\\d+)`)[1];
  return pids.reduce((sum, pid) => sum + 1024 * kilobytes(pid), 0);
}

const cpuMicroseconds = (pids) =>
  pids
    .flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((task) => `/proc/${pid}/task/${task}/schedstat`))
    .reduce((sum, path) => sum + parseInt(readFileSync(path, "utf8")) / 1000, 0);

/** The CPU time of all the server's processes in microseconds, once they have caught up and gone quiet. */
export async function settledCpu(server) {
  const pids = family(server.process.pid);
  await eventually(async () => {
    const before = cpuMicroseconds(pids);
    await sleep(150);
    // A tabulator with much to publish can rest for longer than that.
    return cpuMicroseconds(pids) - before < 3000 && (await scrape(server)).sum("backlog_items") === 0;
  }, 120_000);
  return cpuMicroseconds(pids);
}

export async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const nowhere = () => new Writable({ write: (_bytes, _encoding, done) => done() });

export async function download(server, path, { token, sink = nowhere() } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const [response] = await once(get(server.url + path, { headers, agent: false }), "response");
  await pipeline(response, sink);
  if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
  return response.headers;
}

/** Runs a `plenum` command, which must succeed. */
export async function command(...words) {
  const { status, stderr } = await plenum(words);
  if (status !== 0) throw new Error(stderr);
}

/** Runs a plan (see README.md) against `server`, and resolves with its figures. */
export async function crowd(server, plan) {
  const child = spawn("taskset", ["-c", "1", join(root, "build/crowd")], { stdio: ["pipe", "pipe", "inherit"] });
  const pids = server.pids ?? (server.process ? family(server.process.pid) : []);
  child.stdin.end(JSON.stringify({ ports: [server.port], pids, tls: Boolean(server.tls), ...plan }));
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error("the crowd failed");
  return JSON.parse(output);
}

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
