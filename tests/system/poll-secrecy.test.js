import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { watchEvents } from "./clients.js";
import { eventually, startServer, subscribe, watch } from "./harness.js";
import { createPoll } from "./polls.js";
import { assertRefused } from "./refusals.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const exports = ["/results.csv", "/ballots.csv", "/ballots.blt", "/audit", "/proof?index=0", "/consistency?from=1"];
const refusal = ({ name, message }) => ({ name, message });

/** All that one voter can receive while ten ballots arrive and one changes, without ids, times and `seq`. */
async function recordOfVoter(results, firstOptionVotes) {
  const socket = await server.connect();
  const token = socket.signedAuthToken;
  const poll = await createPoll(server, { kind: "ranked", results });
  const { id } = poll;
  const { seq: since } = await server.node(id);
  const tally = await watch(socket, `${id}/tally`);
  const events = await watchEvents(server, [`${id}/tally`], { token });
  const channels = [
    "poll/diff",
    "poll/vote",
    "poll/put",
    "poll/vote/validated",
    "poll/put/validated",
    "poll/get/validated",
    "poll/@a",
    `poll/nodes/${id}`,
    `poll/nodes/${id}/review`,
    `poll/nodes/${id}/ballots/0`,
  ];
  const feeds = await Promise.all(channels.map((name) => subscribe(socket, name).catch(refusal)));

  const relay = (voter, option) =>
    poll.vote(poll.hostKey, { voter, choice: [option] }, { "idempotency-key": `${voter}-${option}` });
  for (let voter = 0; voter < 10; voter++) {
    await relay(`${voter}`, voter < firstOptionVotes ? 0 : 1);
    await eventually(() => tally.fields.voters === voter + 1 && events.messages.at(-1).fields.voters === voter + 1);
  }
  if (firstOptionVotes > 5) await relay("0", 2);
  await poll.counted(firstOptionVotes > 5 ? 11 : 10);

  const record = { replay: await subscribe(await server.connect({ token }), "poll/diff", { since }) };
  const paths = [
    ...["", ...exports, "/invites"].map((suffix) => poll.path + suffix),
    ...["", "/tally", "/review", "/ballots/0"].map((part) => `/api/nodes/${id}${part}`),
    `/api/me/${id}`,
  ];
  for (const path of paths) record[path] = (await server.api("GET", path, { token })).body;
  for (const query of [undefined, "poll", "me", "nodes", "entries", "#log", "#watch", "_tally", "_ballots"]) {
    for (const node of [id, `${id}/tally`])
      record[`${node} ${query}`] = await socket.invokePublish("poll/get", { node, query, until: 10 }).catch(refusal);
  }
  Object.assign(record, {
    replay: record.replay.messages,
    tally: tally.messages,
    events: events.messages,
    feeds: feeds.map((feed) => feed.messages ?? feed),
  });
  const text = JSON.stringify(record, (key, value) => (key === "seq" || key === "createdAt" ? undefined : value));
  events.disconnect();
  return { poll, tally, record: JSON.parse(text.replaceAll(id, "ID")) };
}

for (const [results, reveal] of [
  ["hidden", { results: "live" }],
  ["afterClose", { closed: true }],
  ["afterVote", { closed: true }],
]) {
  test(`with results ${results}, 7-3 and 3-7 look the same on every route and channel until the reveal`, async () => {
    const [one, other] = [await recordOfVoter(results, 7), await recordOfVoter(results, 3)];
    assert.deepEqual(one.record, other.record);
    assert.deepEqual(one.record["/api/polls/ID"].tally, { voters: 10 });
    for (const suffix of exports) assert.equal(one.record[`/api/polls/ID${suffix}`].error.name, "Forbidden");
    const seen = other.tally.messages.length;
    await other.poll.edit(reveal);
    await other.tally.until(({ counts }) => `${counts}` === "3,7,0");
    assert.equal(other.tally.messages[seen].snapshot, true);
    for (const suffix of exports) assert.equal((await other.poll.get(suffix)).status, 200);
  });
}

test("under afterVote, a ballot reveals the results in every tab of that voter and to nobody else", async () => {
  const poll = await createPoll(server, { results: "afterVote" });
  const token = await server.voter();
  const [tab, stranger] = await Promise.all(
    [{ token }, {}].map(async (who) => watch(await server.connect(who), `${poll.id}/tally`)),
  );
  await poll.vote(token, { choice: [1] });
  await tab.until(({ counts }) => `${counts}` === "0,1,0");
  await stranger.until(({ voters }) => voters === 1);
  assert.deepEqual(stranger.fields, { voters: 1 });
  assert.equal((await poll.get("/audit", token)).status, 200);
});

test("closing does not reveal hidden results, and hiding them again takes them away", async () => {
  const poll = await createPoll(server);
  const tally = await watch(await server.connect(), `${poll.id}/tally`);
  await tally.until(({ counts }) => counts);
  await poll.edit({ results: "hidden", closed: true });
  await tally.until(({ counts }) => !counts);
  await poll.tally(({ final }) => final);
  assert.deepEqual((await poll.get()).body.tally, { voters: 0 });
});

test("the host of an invite poll sees only the turnout until it closes", async () => {
  const poll = await createPoll(server, { voting: "invite", kind: "words", approval: true });
  const [invite] = (await poll.host("POST", "/invites", { count: 1 })).body.invites;
  const tally = await watch(await server.connect(), `${poll.id}/tally`, { hostKey: poll.hostKey });
  await poll.cast({ text: "yes", invite });
  await tally.until(({ voters }) => voters === 1);
  assert.deepEqual(tally.fields, { voters: 1 });
  for (const suffix of exports) assertRefused(await poll.host("GET", suffix), "Forbidden");
  assertRefused(await server.api("GET", `/api/nodes/${poll.id}/review`, { token: poll.hostKey }), "NotFound");
  await poll.edit({ closed: true });
  await tally.until(({ withheld }) => withheld === 1);
});

test("with approval on, every word that nobody has approved is held, whenever it came and across a restart", async () => {
  const poll = await createPoll(server, { kind: "words", approval: true });
  await poll.host("PUT", "/words", { text: "Judged", state: "shown" });
  await poll.cast({ text: "first" });
  await poll.edit({ approval: false });
  await poll.cast({ text: "Between" });
  await poll.edit({ approval: true });
  for (const text of ["BETWEEN", "judged", "second"]) await poll.cast({ text });
  await server.kill("storage");
  for (const text of ["between", "third"]) await poll.cast({ text });
  const { words, withheld } = await poll.counted(7);
  assert.deepEqual([words.map(({ text, count }) => `${text} ${count}`), withheld], [["judged 1"], 6]);
});

test("a held or hidden word reaches only the host", async () => {
  const poll = await createPoll(server, { kind: "words" });
  const judge = (text, state) => poll.host("PUT", "/words", { text, state });
  const tally = await watch(await server.connect(), `${poll.id}/tally`);
  const review = await watch(await server.connect(), `${poll.id}/review`, { hostKey: poll.hostKey });
  const { token } = await poll.cast({ text: "Caf\u00e9" });
  await poll.edit({ approval: true });
  await review.until(({ held }) => `${held}` === "Café");
  await judge("café", "shown");
  for (const text of ["CAFE\u0301", "rude", "kind"]) await poll.cast({ text });
  await review.until(({ held }) => `${held}` === "kind,rude");
  assertRefused(
    await server.api("PUT", `${poll.path}/words`, { body: { text: "rude", state: "shown" }, token }),
    "Forbidden",
  );
  await judge("RUDE", "hidden");
  await judge("Kind", "shown");
  await review.until(({ heldCount, hiddenCount }) => heldCount === 0 && hiddenCount === 1);
  await tally.until(({ words }) => words.length === 2);
  assert.deepEqual(
    [tally.fields.words, tally.fields.withheld],
    [
      [
        { text: "Caf\u00e9", count: 2 },
        { text: "kind", count: 1 },
      ],
      1,
    ],
  );

  assert.doesNotMatch(JSON.stringify([tally.messages, (await poll.get("/results.csv")).body]), /rude/i);
  for (const suffix of ["/ballots.csv", "/audit", "/proof?index=2"])
    assertRefused(await poll.get(suffix, token), "Forbidden", /held or hidden/);
  assert.match((await poll.get("/proof?index=0", token)).body.leaf, /Café/, "one's own ballot can still be checked");
  assert.equal((await poll.get("/consistency?from=1", token)).status, 200);
  assertRefused(await server.api("GET", `/api/nodes/${poll.id}/review`, { token }), "NotFound");
  assert.match((await poll.host("GET", "/audit")).body, /"text":"rude"/);
  await server.kill("tabulator");
  await poll.cast({ text: "Rude" });
  await tally.until(({ withheld, words }) => withheld === 2 && words.length === 2);
  await judge("rude", "shown");
  await tally.until(({ words }) => words[1].text === "rude");
  assert.equal((await poll.get("/audit")).status, 200);
});

test("a hidden word is left out of a public poll's diffs and replays", async () => {
  const poll = await createPoll(server, { kind: "words", public: true });
  const { seq: since } = await server.node(poll.id);
  await poll.cast({ text: "rude" });
  await poll.counted(1);
  await poll.host("PUT", "/words", { text: "rude", state: "hidden" });
  await poll.tally(({ withheld }) => withheld === 1);
  const socket = await server.connect();
  const feeds = [await subscribe(socket, "poll/diff", { since }), await subscribe(socket, "poll/vote/validated")];
  await poll.cast({ text: "rude" });
  await eventually(() => feeds[0].messages.some(({ nodes }) => nodes[`${poll.id}/tally`]?.withheld === 2));
  assert.doesNotMatch(JSON.stringify(feeds.map(({ messages }) => messages)), /rude/);
});
