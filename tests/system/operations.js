// What the tests of limits, faults and operations share.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { eventually, startServer, temporaryFolder } from "./harness.js";

/** A server that stops when the test ends. */
export async function serverFor(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

/** A temporary folder that goes when the tests end, after the servers in it. Gives the path of a name inside it. */
export function scratch() {
  const folder = temporaryFolder();
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return (name = "") => join(folder, name);
}

/** Headers that make a request come from `address`, by way of the trusted proxy on loopback. */
export const from = (address) => ({ "x-forwarded-for": address });

export const lunch = { title: "Lunch?", options: ["Soup", "Salad", "Stew"] };
export const createPoll = (site, settings = {}, token = undefined) =>
  site.ok("POST", "/api/polls", { ...lunch, ...settings }, token);
export const tallyOf = async (site, poll) => (await site.ok("GET", `/api/polls/${poll.id}`)).tally;

/** Relays `count` ballots for the first option through one socket. Their voters are named from `first` on. */
export async function relay(socket, poll, count, first = 0) {
  let next = first;
  const work = async () => {
    while (next < first + count) {
      await socket.invokePublish("poll/vote", {
        poll: poll.id,
        hostKey: poll.hostKey,
        voter: `v${next++}`,
        choice: [0],
      });
    }
  };
  await Promise.all(Array.from({ length: 200 }, work));
}

export async function assertVoters(site, poll, voters) {
  await eventually(async () => (await tallyOf(site, poll)).voters >= voters);
  assert.equal((await tallyOf(site, poll)).voters, voters);
}

/** Reads /metrics. `sum(name, label...)` adds up the samples of that name that have every label. */
export async function scrape(site, token) {
  const text = await site.ok("GET", "/metrics", undefined, token);
  const samples = text.split("\n").filter((line) => line && !line.startsWith("#"));
  const matching = (name, ...labels) =>
    samples.filter((line) => line.startsWith(`plenum_${name}{`) && labels.every((label) => line.includes(label)));
  const sum = (...query) => matching(...query).reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
  return { text, samples, matching, sum };
}

/** A `wrapper` for `startServer` that runs a shell command first, in the server's own process. */
export const afterShell = (command, ...prefix) => [...prefix, "sh", "-c", `${command} && exec "$@"`, "sh"];

export const upArguments = (data, port) => ["up", "--data", data, "--listen", `127.0.0.1:${port}`];
