// A large ranked poll, the check of a large audit file, and a large export.
import { createWriteStream, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { plenum, temporaryFolder } from "../../tests/system/harness.js";
import { Poll } from "../../tests/system/polls.js";
import { crowd, family, memoryBytes, withServer } from "../tools.js";

const options = Array.from({ length: 25 }, (_, number) => `Option ${number}`);

const relaying = (poll, voter, choice) => ({
  message: `{"poll":"${poll.id}","hostKey":"${poll.hostKey}","voter":"${voter}","choice":[${choice}]}`,
});

async function fill(server, poll, count, choice, prefix = "v") {
  const { size } = await poll.tally(() => true);
  const figures = await crowd(server, { ...relaying(poll, `${prefix}<n>`, choice), sockets: 20, window: 200, count });
  await poll.counted(size + count);
  return figures;
}

/** The time from a single new ballot to a watcher's screen. */
const toScreen = async (server, poll, choice, prefix) =>
  crowd(server, {
    ...relaying(poll, `${prefix}<n>`, choice),
    subscribe: `poll/nodes/${poll.id}/tally`,
    watchKey: '"size":',
    watchTarget: (await poll.tally(() => true)).size,
    rounds: 200,
    pauseSeconds: 0.01,
  });

const steadily = (server, poll, choice, prefix, seconds) =>
  crowd(server, { ...relaying(poll, `${prefix}<n>`, choice), sockets: 10, window: 200, rate: 2000, seconds });

async function download(server, path, sink) {
  const start = performance.now();
  await pipeline(await new Promise((resolve) => get(server.url + path, resolve)), sink);
  return (performance.now() - start) / 1000;
}

// Uniformly random rankings are the hard case: all differ, and the order of elimination keeps changing.
async function ranked(server) {
  const [large, small] = [await Poll.create(server, { kind: "ranked", options }), await Poll.create(server)];
  const filling = await fill(server, large, 200_000, "<order 25>");
  const shown = await toScreen(server, large, "<order 25>", "late");
  const alone = await toScreen(server, small, "0", "alone");
  const [, beside] = await Promise.all([
    steadily(server, large, "<order 25>", "steady", 4),
    toScreen(server, small, "0", "beside"),
  ]);
  return [
    { name: "ranked, 25 options: relayed ballots", value: filling.perSecond, unit: "/s" },
    {
      name: "200,000 voters: a ballot to a screen, p99",
      value: shown.lastScreenP99Ms,
      unit: "ms",
      target: "under 250",
    },
    { name: "another poll, alone: median", value: alone.lastScreenMs, unit: "ms" },
    { name: "another poll, alone: p99", value: alone.lastScreenP99Ms, unit: "ms" },
    { name: "another poll, while it takes 2,000 a second: median", value: beside.lastScreenMs, unit: "ms" },
    { name: "another poll, while it takes 2,000 a second: p99", value: beside.lastScreenP99Ms, unit: "ms" },
  ];
}

async function verifySeconds(server, poll) {
  const folder = temporaryFolder();
  try {
    const file = join(folder, "audit.jsonl");
    await download(server, `${poll.path}/audit`, createWriteStream(file));
    const start = performance.now();
    const { status, stderr } = await plenum(["verify", file]);
    if (status !== 0) throw new Error(stderr);
    return (performance.now() - start) / 1000;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function verifyRanked(server) {
  const poll = await Poll.create(server, { kind: "ranked", options });
  await fill(server, poll, 1_000_000, "<order 25>");
  return [
    { name: "verify a million rankings of 25", value: await verifySeconds(server, poll), unit: "s", target: "under 2" },
  ];
}

async function exporting(server) {
  const poll = await Poll.create(server);
  await fill(server, poll, 1_000_000, "<random 3>");
  const verified = await verifySeconds(server, poll);
  await fill(server, poll, 9_000_000, "<random 3>", "more");
  const alone = await steadily(server, poll, "0", "alone", 2);

  const pids = family(server.process.pid);
  const before = memoryBytes(pids);
  let peak = before;
  const sampler = setInterval(() => (peak = Math.max(peak, memoryBytes(pids))), 50);
  const discard = new Writable({ write: (_bytes, _encoding, done) => done() });
  const [seconds, during] = await Promise.all([
    download(server, `${poll.path}/audit`, discard),
    steadily(server, poll, "0", "during", 2),
  ]).finally(() => clearInterval(sampler));
  return [
    { name: "verify a million ballots", value: verified, unit: "s", target: "under 2" },
    { name: "export 10 million ballots", value: seconds, unit: "s" },
    { name: "heap memory that the export adds", value: (peak - before) / 1e6, unit: "MB", target: "under 64" },
    { name: "a ballot is answered, p99: before the export", value: alone.answerP99Ms, unit: "ms" },
    { name: "a ballot is answered, p99: during the export", value: during.answerP99Ms, unit: "ms" },
  ];
}

export default async function measure() {
  return [...(await withServer(ranked)), ...(await withServer(verifyRanked)), ...(await withServer(exporting))];
}
