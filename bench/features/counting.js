// A large ranked poll, the check of a large audit file, and a large export.
import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../tests/system/harness.js";
import { Poll } from "../../tests/system/polls.js";
import { command, crowd, download, family, memoryBytes, timeMs, withServer } from "../tools.js";
import { options, relayed } from "../workloads.js";

const rankedPoll = (server) => Poll.create(server, { kind: "ranked", options: options(25) });
const relaying = (poll, voter, choice) => ({
  items: [poll.id],
  message: relayed(poll.hostKey, `"choice":[${choice}]`, voter),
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
    rounds: 500,
    pauseSeconds: 0.01,
  });

const steadily = (server, poll, choice, prefix, seconds) =>
  crowd(server, { ...relaying(poll, `${prefix}<n>`, choice), sockets: 10, window: 200, rate: 2000, seconds });

// Uniformly random rankings are the hard case: all differ, and the order of elimination keeps changing.
async function ranked(server) {
  const [large, plain, small] = [await rankedPoll(server), await Poll.create(server), await Poll.create(server)];
  const filling = await fill(server, large, 200_000, "<order 25>");
  const shown = await toScreen(server, large, "<order 25>", "late");
  const beside = async (busy, choice) =>
    (await Promise.all([steadily(server, busy, choice, "steady", 8), toScreen(server, small, "0", busy.id)]))[1];
  const another = {
    alone: await toScreen(server, small, "0", "alone"),
    "while a plain poll takes 2,000 a second": await beside(plain, "<random 3>"),
    "while the ranked poll does": await beside(large, "<order 25>"),
  };
  const busy = await crowd(server, {
    ...relaying(large, "busy<n>", "<order 25>"),
    subscribe: `poll/nodes/${large.id}/tally`,
    watchKey: '"size":',
    answerKey: '"data":{"index":',
    rate: 2000,
    seconds: 5,
  });
  const target = "under 250";
  return [
    { name: "ranked, 25 options: relayed ballots", value: filling.perSecond, unit: "/s" },
    { name: "200,000 voters: a ballot to a screen, p99", value: shown.lastScreenP99Ms, unit: "ms", target },
    { name: "the same at 2,000 ballots a second", value: busy.lastScreenP99Ms, unit: "ms", target },
    ...Object.entries(another).flatMap(([when, { lastScreenMs, lastScreenP99Ms }]) => [
      { name: `another poll, ${when}: median`, value: lastScreenMs, unit: "ms" },
      { name: `another poll, ${when}: p99`, value: lastScreenP99Ms, unit: "ms" },
    ]),
  ];
}

async function verifySeconds(server, poll) {
  const folder = temporaryFolder();
  try {
    const file = join(folder, "audit.jsonl");
    await download(server, `${poll.path}/audit`, { sink: createWriteStream(file) });
    return (await timeMs(() => command("verify", file))) / 1000;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function verifyRanked(server) {
  const poll = await rankedPoll(server);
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
  const [exportMs, during] = await Promise.all([
    timeMs(() => download(server, `${poll.path}/audit`)),
    steadily(server, poll, "0", "during", 2),
  ]).finally(() => clearInterval(sampler));
  return [
    { name: "verify a million ballots", value: verified, unit: "s", target: "under 2" },
    { name: "export 10 million ballots", value: exportMs / 1000, unit: "s" },
    { name: "heap memory that the export adds", value: (peak - before) / 1e6, unit: "MB", target: "under 64" },
    { name: "a ballot is answered, p99: before the export", value: alone.answerP99Ms, unit: "ms" },
    { name: "a ballot is answered, p99: during the export", value: during.answerP99Ms, unit: "ms" },
  ];
}

export default async function measure() {
  return [...(await withServer(ranked)), ...(await withServer(verifyRanked)), ...(await withServer(exporting))];
}
