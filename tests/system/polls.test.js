import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually, sleep, startServer, subscribe, watch } from "./harness.js";
import { createPoll } from "./polls.js";
import { assertRefused } from "./refusals.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

test("a ballot moves the tally, a new one replaces it, and the voter can read it back", async () => {
  const poll = await createPoll(server);
  const socket = await server.connect();
  const tally = await watch(socket, `${poll.id}/tally`);
  const me = () => server.ok("GET", `/api/me/${poll.id}`, undefined, socket.signedAuthToken);
  assert.equal((await me()).ballot, null);
  const first = await socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
  await tally.until(({ counts }) => `${counts}` === "1,0,0");
  const second = (await poll.vote(socket.signedAuthToken, { choice: [2] })).body;
  assert.deepEqual([first.index, second], [0, { index: 1, voter: first.voter }]);
  await tally.until(({ counts, voters, size }) => `${counts}` === "0,0,1" && voters === 1 && size === 2);
  const { ballot, receipt } = await me();
  assert.deepEqual({ ballot, receipt }, { ballot: { choice: [2] }, receipt: second });
  const elsewhere = await (await createPoll(server)).vote(socket.signedAuthToken, { choice: [0] });
  assert.notEqual(elsewhere.body.voter, first.voter);
});

test("74 voters who each send one ballot five times from two tabs, while answers are held up, count once", async () => {
  const poll = await createPoll(server);
  const tabs = await Promise.all(
    Array.from({ length: 74 }, async () => {
      const token = await server.voter();
      return Promise.all([server.connect({ token }), server.connect({ token })]);
    }),
  );
  await server.kill("storage", "SIGSTOP");
  const answers = tabs.map((pair) =>
    Promise.all([0, 1, 0, 1, 0].map((tab) => pair[tab].invokePublish("poll/vote", { poll: poll.id, choice: [1] }))),
  );
  await sleep(100);
  await server.kill("storage", "SIGCONT");
  for (const receipts of await Promise.all(answers)) assert.deepEqual(receipts, Array(5).fill(receipts[0]));
  assert.deepEqual((await poll.counted(74)).counts, [0, 74, 0]);
  server.disconnectAll();
});

test("a late retry does not undo a change", async () => {
  const poll = await createPoll(server);
  const token = await server.voter();
  const first = await poll.vote(token, { choice: [0] }, { "idempotency-key": "a" });
  await poll.vote(token, { choice: [1] });
  assert.deepEqual((await poll.vote(token, { choice: [0] }, { "idempotency-key": "a" })).body, first.body);
  await poll.edit({ closed: true });
  assert.deepEqual((await poll.tally(({ final }) => final)).counts, [0, 1, 0]);
});

test("shares are of voters, and the order of ticks makes no new ballot", async () => {
  const poll = await createPoll(server, { kind: "multiple" });
  const { token } = await poll.cast({ choice: [2, 0, 1] });
  await poll.cast({ choice: [0, 1, 2] });
  assert.equal((await poll.vote(token, { choice: [1, 2, 0] })).body.index, 0);
  const { voters, counts } = await poll.counted(2);
  assert.deepEqual({ voters, counts }, { voters: 2, counts: [2, 2, 2] });
  assert.equal((await poll.get("/results.csv")).body.match(/,2,100(\.0)?,2,/g).length, 3);
});

test("a public poll can't come to withhold its results", async () => {
  assertRefused(
    await (await createPoll(server, { public: true })).host("PATCH", "", { results: "afterVote" }),
    "InvalidInput",
  );
});

test("text comes back intact", async () => {
  const options = ["😜".repeat(200), "👨‍👩‍👧‍👦", "مرحبا", "<b>x</b>", "two\nlines"];
  assert.deepEqual((await (await createPoll(server, { options })).get()).body.options, options);
});

test("the wording can change until the first ballot, and the tally follows it", async () => {
  const poll = await createPoll(server, { kind: "multiple" });
  await poll.counted(0);
  await poll.edit({ options: ["A", "B", "C", "D"] });
  const { maxChoices, tally } = (await poll.get()).body;
  assert.deepEqual([maxChoices, tally.counts], [4, [0, 0, 0, 0]]);
  await poll.edit({ kind: "ranked" });
  await poll.cast({ choice: [3, 0] });
  assert.equal((await poll.counted(1)).winner, 3);
  for (const change of [
    { title: "New" },
    { options: ["A", "B"] },
    { kind: "single" },
    { method: "schulze" },
    { voting: "relay" },
    { changeable: false },
  ]) {
    assertRefused(await poll.host("PATCH", "", change), "Conflict", new RegExp(Object.keys(change)[0]));
  }
  await poll.edit({ title: "Lunch?", results: "hidden" });
});

test("an unchangeable ballot stands, also after a restart of storage", async () => {
  const poll = await createPoll(server, { changeable: false });
  const { token, index, voter } = await poll.cast({ choice: [0] });
  await server.kill("storage");
  assert.deepEqual(await eventually(() => server.ok("POST", `${poll.path}/votes`, { choice: [0] }, token)), {
    index,
    voter,
  });
  assertRefused(await poll.vote(token, { choice: [1] }), "Conflict");
  assert.deepEqual((await poll.counted(1)).counts, [1, 0, 0]);
});

test("of 200 ballots racing the close, exactly those that hear so are in the final count", async () => {
  const poll = await createPoll(server);
  const socket = await server.connect();
  const { id, hostKey, path } = poll;
  const tally = await watch(socket, `${id}/tally`);
  const outcomes = Array.from({ length: 200 }, (_, number) => {
    if (number === 120) socket.invokePublish("poll/put", { method: "PATCH", path, body: { closed: true }, hostKey });
    return socket.invokePublish("poll/vote", { poll: id, hostKey, voter: `${number}`, choice: [0] }).then(
      () => "counted",
      ({ name }) => name,
    );
  });
  assert.deepEqual(await Promise.all(outcomes), [...Array(120).fill("counted"), ...Array(80).fill("Closed")]);
  await tally.until(({ final }) => final);
  assert.equal(tally.fields.voters, 120);
  assert.equal(tally.messages.at(-1).fields.final, true);
});

test("final does not outlive a reopening, even while the tabulator is behind", async () => {
  const poll = await createPoll(server);
  await poll.cast({ choice: [0] });
  await poll.edit({ closed: true });
  await poll.tally(({ final }) => final);
  await server.kill("tabulator", "SIGSTOP");
  await poll.edit({ closed: false });
  const reopened = (await poll.get()).body.tally;
  await poll.cast({ choice: [1] });
  await poll.edit({ closed: true });
  const closedAgain = (await poll.get()).body.tally;
  await server.kill("tabulator", "SIGCONT");
  assert.deepEqual(
    [reopened.final, reopened.signature, reopened.counts, closedAgain.final],
    [false, undefined, [1, 0, 0], false],
  );
  assert.deepEqual((await poll.tally(({ final }) => final)).counts, [1, 1, 0]);
});

test("a deadline closes the poll by itself, and reopening drops it", async () => {
  const poll = await createPoll(server, { closesAt: new Date(Date.now() + 300).toISOString() });
  await poll.tally(({ final }) => final);
  assertRefused(await poll.vote(await server.voter(), { choice: [0] }), "Closed");
  await poll.edit({ closed: false });
  assert.equal((await poll.get()).body.closesAt, undefined);
  await poll.cast({ choice: [0] });
});

test("a deadline keeps its zone, and holds if the server is down at that moment", async () => {
  const deadline = Date.now() + 500;
  const closesAt = new Date(deadline + 2 * 3600_000).toISOString().replace("Z", "+02:00");
  const poll = await createPoll(server, { closesAt });
  server.disconnectAll();
  await server.halt();
  await sleep(deadline - Date.now());
  await server.start();
  await poll.tally(({ final }) => final);
  const { body } = await poll.get();
  assert.deepEqual([body.closed, Date.parse(body.closesAt)], [true, deadline]);
});

test("only the host edits, relays and deletes", async () => {
  const [poll, other] = [await createPoll(server), await createPoll(server, { voting: "relay" })];
  const token = await server.voter();
  for (const caller of [token, other.hostKey]) {
    assertRefused(await server.api("PATCH", poll.path, { body: { closed: true }, token: caller }), "Forbidden");
    assertRefused(await server.api("DELETE", poll.path, { token: caller }), "Forbidden");
    assertRefused(await poll.vote(caller, { choice: [0], voter: "ann" }), "Forbidden");
  }
  assertRefused(await other.vote(token, { choice: [0] }), "Forbidden", /relay/);
  assertRefused(await poll.vote(poll.hostKey, { choice: [0] }), "Unauthorized");
  for (const [voter, option] of [
    ["Zo\u00eb", 0],
    [" Zoe\u0308", 1],
    ["ann", 1],
  ])
    await poll.vote(poll.hostKey, { choice: [option], voter });
  await poll.cast({ choice: [2] });
  const { counts, relayed } = await poll.counted(4);
  assert.deepEqual({ counts, relayed }, { counts: [0, 2, 1], relayed: 2 });
  await poll.host("DELETE", "");
  for (const suffix of ["", "/audit", "/results.csv"]) assertRefused(await poll.get(suffix), "NotFound");
  assertRefused(await poll.vote(token, { choice: [0] }), "NotFound");
});

test("a public poll's ballots reach anyone, with the old and the new choice but no relayed name", async () => {
  const socket = await server.connect();
  const feeds = [await subscribe(socket, "poll/diff"), await subscribe(socket, "poll/vote/validated")];
  const poll = await createPoll(server, { public: true });
  await poll.vote(poll.hostKey, { choice: [0], voter: "secret name" });
  const { voter } = (await poll.vote(poll.hostKey, { choice: [1], voter: "secret name" })).body;
  const shown = await eventually(() =>
    feeds[0].messages.map(({ nodes }) => nodes[`${poll.id}/ballots/1`]).find(Boolean),
  );
  assert.deepEqual(shown, { voter, choice: [1], relayed: true, replaced: { choice: [0], relayed: true } });
  await eventually(() => feeds[1].messages.length === 2);
  assert.doesNotMatch(JSON.stringify(feeds.map(({ messages }) => messages)), new RegExp(`secret name|${poll.hostKey}`));
});
