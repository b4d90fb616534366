// What exports state, and when results may be seen.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startServer, subscribe } from "./harness.js";
import { createPoll } from "./polls.js";
import { assertRefused, refused } from "./refusals.js";
import { createRoom, question } from "./rooms.js";

let server;
let socket;
before(async () => {
  server = await startServer();
  socket = await server.connect();
});
after(() => server.stop());

const rowsOf = async (poll, file) => (await poll.get(`/${file}`)).body.slice(1).trimEnd().split("\r\n");
const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

test("a scale's mean follows its labels, in the tally and in results.csv", async () => {
  const steps = ["0 (never)", ..."123456789", "10 (surely)"];
  for (const [options, choices, mean] of [
    [steps, [7, 9], 8],
    [[..."54321"], [0], 5],
  ]) {
    const poll = await createPoll(server, { kind: "scale", options });
    for (const option of choices) await poll.cast({ choice: [option] });
    assert.equal((await poll.counted(choices.length)).mean, mean);
    const [heading, row] = await rowsOf(poll, "results.csv");
    assert.equal(heading, "option,count,percent,voters,mean,median,question,round");
    assert.ok(row.endsWith(`,${mean}.0,${mean}.0,Lunch?,1`), row);
  }
});

test("a ranking that list order decides is a tie in the tally and in results.csv", async () => {
  const poll = await createPoll(server, { kind: "ranked", options: ["A", "B"] });
  await poll.relay(socket, 4, (number) => ({ choice: number % 2 ? [0, 1] : [1, 0] }));
  assert.deepEqual((await poll.counted(4)).tied, [0, 1]);
  assert.deepEqual(await rowsOf(poll, "results.csv"), [
    "option,count,percent,voters,winner,round 1,preferred to A,preferred to B,question,round",
    "A,2,50.0,4,tie,2,0,2,Lunch?,1",
    "B,2,50.0,4,tie,2,2,0,Lunch?,1",
  ]);
});

test("results.csv has every word that is shown, and ballots.csv each pseudonym as on its receipt", async () => {
  const poll = await createPoll(server, { kind: "words" });
  await poll.relay(socket, 700, (number) => ({ text: `w${number}` }));
  await poll.relay(socket, 2, () => ({ text: "W699" }));
  const voters = new Set((await poll.get("/audit")).body.match(/(?<="voter":")[^"]+/g));
  const stated = (await rowsOf(poll, "ballots.csv")).slice(1).map((row) => row.split(",")[1]);
  assert.deepEqual(stated.sort(), [...voters].sort());
  await poll.host("PUT", "/words", { text: "w500", state: "hidden" });
  const words = (await rowsOf(poll, "results.csv")).slice(1).map((row) => row.split(",").slice(0, 2).join());
  assert.deepEqual(
    [words.length, words[0], words.includes("w500,1"), words.includes("w0,1")],
    [697, "w699,3", false, false],
  );
});

test("files are named after the question and its round, and state both", async () => {
  const room = await createRoom(server);
  const first = await room.add({ ...question, title: "Чай / coffee?\nPick one", shown: true });
  const { id } = await room.call("POST", "/rounds", { item: first });
  const { headers, body } = await server.api("GET", `/api/polls/${id}/results.csv`);
  assert.equal(
    decodeURIComponent(headers.get("content-disposition")).split("; ").slice(1).join(" "),
    `filename="coffee-Pick-one-round-2-results.csv" filename*=UTF-8''Чай-coffee-Pick-one-round-2-results.csv`,
  );
  assert.match(body, /\nTea,0,0.0,0,"Чай \/ coffee\?\nPick one",2\r\n/);
});

test("options that differ on a screen are taken, and words merge only as a reader would merge them", async () => {
  const options = ["CO", "Co", "10²", "102", "if x:\n  y\nz", "if x:\n  y\n  z"];
  assert.deepEqual((await (await createPoll(server, { options })).get()).body.options, options);
  const cloud = await createPoll(server, { kind: "words" });
  for (const text of ["2³", "23", "don't", "Don’t"]) await cloud.cast({ text });
  assert.deepEqual(
    (await cloud.counted(4)).words.map(({ text, count }) => `${text} ${count}`),
    ["don't 2", "2³ 1", "23 1"],
  );
  await cloud.host("PUT", "/words", { text: "DON’T", state: "hidden" });
  await cloud.tally(({ withheld }) => withheld === 2);
});

test("showing and hiding results leaves the policy as it is", async () => {
  const poll = await createPoll(server, { results: "afterClose" });
  const seen = async () => (await poll.get()).body.tally.counts !== undefined;
  for (const [change, visible] of [
    [{ revealed: true }, true],
    [{ revealed: null }, false],
    [{ closed: true }, true],
    [{ revealed: false }, false],
    [{ results: "afterClose" }, true],
  ]) {
    await poll.edit(change);
    assert.deepEqual([await seen(), (await poll.get()).body.results], [visible, "afterClose"], JSON.stringify(change));
  }
  await refused((await createPoll(server, { public: true })).edit({ revealed: false }), "InvalidInput", /public/);
});

test("after the first ballot, the host can't lift an election's seal", async () => {
  const poll = await createPoll(server, { voting: "invite" });
  const [invite] = (await poll.host("POST", "/invites", { count: 1 })).body.invites;
  const { wording } = (await poll.get()).body;
  await poll.edit({ results: "live" });
  await poll.edit({ results: "afterClose" });
  await refused(poll.cast({ choice: [0], invite, wording }), "Conflict", /changed/);
  await poll.cast({ choice: [0], invite });
  await poll.edit({ results: "hidden" });
  for (const change of [{ results: "live" }, { results: "afterVote" }, { revealed: true }])
    await refused(poll.edit(change), "Conflict", /seal/);
  assert.equal((await poll.host("GET", "")).body.tally.counts, undefined);
  assertRefused(await poll.host("GET", "/results.csv"), "Forbidden");
  await poll.edit({ closed: true });
  assert.deepEqual((await poll.counted(1)).counts, [1, 0, 0]);
});

test("a time in the past ends nothing for good, and extending a deadline reopens or says why not", async () => {
  await refused(
    (await createPoll(server, { voting: "invite" })).edit({ closesAt: inHours(-3) }),
    "InvalidInput",
    /passed/,
  );
  await refused(createPoll(server, { correct: [0], closesAt: inHours(-3) }), "InvalidInput", /passed/);
  const poll = await createPoll(server, { closesAt: inHours(-3) });
  await poll.edit({ closesAt: inHours(1) });
  assert.equal((await poll.cast({ choice: [0] })).index, 0);
  const election = await createPoll(server, { voting: "invite", closesAt: inHours(0.3 / 3600) });
  await election.tally(({ final }) => final);
  await refused(election.edit({ closesAt: inHours(1) }), "Conflict", /never reopens/);
});

test("an unshown item's presence is as unknown as a made-up one's, except to its host", async () => {
  const room = await createRoom(server);
  const id = await room.add({ ...question, shown: true });
  const join = async (data) => subscribe(await server.connect(), `poll/presence/${id}`, data);
  await join();
  await room.change({ hide: [id] });
  await refused(join(), "NotFound");
  await join({ hostKey: room.hostKey });
});
