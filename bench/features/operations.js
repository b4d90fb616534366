// Starting and backing up a large store, and five times more load than the server can take.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { eventually, stages } from "../../tests/system/harness.js";
import { command, crowd, family, memoryBytes, timeMs, withServer } from "../tools.js";
import { createPoll, flooding, relayed } from "../workloads.js";

const MEGABYTE = 1 << 20;
const tallyOf = async (server, poll) => (await server.ok("GET", `/api/polls/${poll.id}`)).tally;
const relaying = (poll, plan) => ({
  ...flooding,
  items: [poll.id],
  message: relayed(poll.hostKey),
  ...plan,
});

async function largeStore(server) {
  const creation = '{"method":"POST","path":"/api/polls","body":{"title":"Poll <n>","options":["A","B","C","D"]}}';
  await crowd(server, { sockets: 10, window: 100, channel: "poll/put", message: creation, count: 100_000 });
  let poll;
  for (let count = 0; count < 10; count++) {
    poll = await createPoll(server);
    const message = relayed(poll.hostKey).replace("}", ',"msgId":"m<n>"}');
    await crowd(server, relaying(poll, { count: 1_000_000, message }));
  }
  await eventually(async () => (await tallyOf(server, poll)).size === 1_000_000, 120_000);
  await server.halt("SIGKILL");
  const readyMs = await timeMs(() => server.start());
  const voteMs = await timeMs(async () =>
    server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, await server.voter()),
  );
  const backupMs = await timeMs(() => command("backup", "--data", server.data, `${server.data}-copy`));
  const stored = "10 million ballots and 100,000 polls";
  return [
    { name: `ready after a kill, with ${stored}`, value: readyMs, unit: "ms", target: "at most 2,000" },
    { name: "then the first ballot on a poll of a million", value: voteMs, unit: "ms" },
    { name: "its data file", value: statSync(`${server.data}/store/data.mdb`).size / MEGABYTE, unit: "MB" },
    { name: "its backup", value: backupMs, unit: "ms" },
  ];
}

// One generator can't offer five times what a whole core takes, so the server is held to a tenth of its time.
async function overload(server) {
  const poll = await createPoll(server);
  const pids = family(server.process.pid).slice(1);
  const signalAll = (name) => pids.forEach((pid) => process.kill(pid, name));
  let step = 0;
  let peakBytes = 0;
  const throttle = setInterval(() => {
    if (step++ % 10 < 2) signalAll(step % 10 === 1 ? "SIGCONT" : "SIGSTOP");
    peakBytes = Math.max(peakBytes, memoryBytes(pids));
  }, 10);
  // The same 1,000 voters change their ballots, so that what grows is queues, and not the poll.
  const message = relayed(poll.hostKey, '"choice":[<random 4>]', "v<random 1000>");
  const plan = (more) => relaying(poll, { message, allowErrors: true, ...more });
  const capacity = (await crowd(server, plan({ seconds: 4 }))).perSecond;
  const peaks = [];
  let flood;
  for (const seconds of [1, 3]) {
    peakBytes = 0;
    flood = await crowd(server, plan({ sockets: 2000, seconds, rate: 5 * capacity }));
    peaks.push(peakBytes / MEGABYTE);
  }
  clearInterval(throttle);
  signalAll("SIGCONT");
  const token = await server.voter();
  const recoveryMs = await timeMs(() =>
    eventually(() => server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, token)),
  );
  assert.deepEqual(stages.flatMap((stage) => server.pidsOf(stage)).sort(), pids.sort(), "no stage has restarted");
  return [
    { name: "capacity at a tenth of a core", value: capacity, unit: "ballots/s" },
    { name: "peak memory, five times that for 1 s", value: peaks[0], unit: "MB" },
    { name: "peak memory, five times that for 3 s", value: peaks[1], unit: "MB" },
    { name: "that flood is worked off in", value: flood.seconds, unit: "s" },
    { name: "of that flood, refused", value: (100 * flood.refused) / flood.answered, unit: "%" },
    { name: "a ballot is accepted again after", value: recoveryMs, unit: "ms" },
  ];
}

export default async () => [...(await withServer(overload)), ...(await withServer(largeStore))];
