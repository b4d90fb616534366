import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Crowd, gather } from "../system/crowd.js";
import { serverFor } from "../system/fixtures.js";
import { sleep, stages, watch } from "../system/harness.js";
import { seed, seededRandom } from "../system/numbers.js";
import { createPoll } from "../system/polls.js";

test(`100 random kills and pauses under load lose and double no ballot (SEED=${seed})`, async (t) => {
  const below = seededRandom(seed);
  const server = await serverFor(t, { args: ["--gateways", "2"] });
  const poll = await createPoll(server);
  const watchers = await Promise.all([1, 2, 3, 4].map(async () => watch(await server.connect(), `${poll.id}/tally`)));
  const crowd = new Crowd(await gather(server, 200), poll, { pauseMs: 100 });
  const signal = (pid, name) => {
    try {
      return process.kill(pid, name);
    } catch {
      return false; // an earlier fault has killed it
    }
  };

  const pauses = [];
  for (let faults = 0; faults < 100;) {
    const pids = server.pidsOf(stages[below(stages.length)]);
    const pid = pids[below(2) % pids.length];
    const pausing = below(2) === 0;
    if (!pid || !signal(pid, pausing ? "SIGSTOP" : "SIGKILL")) continue;
    faults++;
    // A few outlast the heartbeats, and even the time for an answer.
    if (pausing) pauses.push(sleep(below(below(8) === 0 ? 9000 : 700)).then(() => signal(pid, "SIGCONT")));
    await (below(3) === 0 ? sleep(below(300)) : crowd.progress(300));
  }
  await Promise.all(pauses);
  const counts = await crowd.finishAndCheck(server);
  for (const watcher of watchers) {
    await watcher.until((tally) => tally.size === crowd.receipts.length && isDeepStrictEqual(tally.counts, counts));
  }
  t.diagnostic(`${crowd.receipts.length} ballots; repeated after ${JSON.stringify(crowd.errors)}`);
});
