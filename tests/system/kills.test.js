import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Crowd, gather, Voter } from "./crowd.js";
import { serverFor } from "./fixtures.js";
import { eventually, sleep, stages, watch } from "./harness.js";
import { assertVoters, createPoll, tallyOf } from "./polls.js";

function isRefused(port) {
  const probe = connect(port, "127.0.0.1");
  return once(probe, "connect").then(
    () => void probe.destroy(),
    () => true,
  );
}

describe("stages that die", { concurrency: true }, () => {
  test("with 1,000 sockets voting, killing each stage in turn loses and doubles no ballot", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const watchers = await Promise.all([1, 2, 3].map(async () => watch(await server.connect(), `${poll.id}/tally`)));
    const crowd = new Crowd(await gather(server, 1000), poll, { pauseMs: 150 });
    for (const stage of stages) {
      await crowd.progress(1000);
      const pid = await server.kill(stage);
      await eventually(() => server.pidsOf(stage).some((other) => other !== pid));
      await server.ready();
    }
    await crowd.progress(1000);
    const counts = await crowd.finishAndCheck(server);
    for (const watcher of watchers) {
      await watcher.until((tally) => tally.size === crowd.receipts.length && isDeepStrictEqual(tally.counts, counts));
    }
    t.diagnostic(`${crowd.receipts.length} ballots; repeated after ${JSON.stringify(crowd.errors)}`);
  });

  for (const stage of ["validator", "storage"]) {
    test(`a write waits while the ${stage} is away for a moment`, async (t) => {
      const server = await serverFor(t);
      const poll = await createPoll(server);
      const socket = await server.connect();
      await server.kill(stage, "SIGSTOP");
      const answer = socket.invokePublish("poll/vote", { poll: poll.id, choice: [1] });
      assert.equal(await Promise.race([answer, sleep(1000, "waiting")]), "waiting");
      await server.kill(stage);
      assert.equal((await answer).index, 0);
    });
  }

  test("with no validator, a write gets Unavailable and never lands", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const [first, second] = [await server.connect(), await server.connect()];
    await server.kill("validator", "SIGSTOP");
    await assert.rejects(first.invokePublish("poll/vote", { poll: poll.id, choice: [0] }), { name: "Unavailable" });
    assert.equal((await server.api("GET", "/readyz")).status, 503);
    await server.kill("validator", "SIGCONT");
    assert.equal((await second.invokePublish("poll/vote", { poll: poll.id, choice: [1] })).index, 0);
    await assertVoters(server, poll, 1);
  });

  test("with storage silent, a write passed on gets Timeout and a later one Unavailable", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const [early, late] = [await server.connect(), await server.connect()];
    const ballot = { poll: poll.id, choice: [2], msgId: "a" };
    await server.kill("storage", "SIGSTOP");
    const timedOut = assert.rejects(early.invokePublish("poll/vote", ballot), { name: "Timeout" });
    await eventually(async () => (await server.api("GET", "/readyz")).status === 503);
    await assert.rejects(late.invokePublish("poll/vote", { poll: poll.id, choice: [0] }), { name: "Unavailable" });
    await timedOut;
    await server.kill("storage", "SIGCONT");
    assert.equal((await early.invokePublish("poll/vote", ballot)).index, 0);
    await assertVoters(server, poll, 1);
    assert.deepEqual((await tallyOf(server, poll)).counts, [0, 0, 1]);
  });

  for (const signal of ["SIGTERM", "SIGINT"]) {
    test(`${signal} answers what is in flight, and tells clients to reconnect at once`, async (t) => {
      const server = await serverFor(t);
      const poll = await createPoll(server);
      const voter = new Voter(server);
      await voter.open();
      await server.kill("storage", "SIGSTOP");
      const answer = voter.call("#publish", { channel: "poll/vote", data: { poll: poll.id, choice: [1] } });
      await voter.call("#unsubscribe", "nothing"); // its answer shows that the ballot has been read
      // Ctrl-C reaches every process at once.
      if (signal === "SIGINT") for (const stage of stages) await server.kill(stage, signal);
      const halted = server.halt(signal);
      await eventually(() => isRefused(server.port));
      await server.kill("storage", "SIGCONT");
      assert.equal((await answer).index, 0);
      await halted;
      assert.equal(server.process.exitCode, 0);
      assert.equal(await eventually(() => voter.closeCode), 4000);
      await server.start();
      await assertVoters(server, poll, 1);
    });
  }
});
