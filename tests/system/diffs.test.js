// poll/diff, the validated channels and echo.
import assert from "node:assert/strict";
import { createPublicKey, verify } from "node:crypto";
import { after, before, test } from "node:test";
import { operate, tokenOf } from "./accounts.js";
import { createCanvas } from "./canvases.js";
import { plainSocket } from "./clients.js";
import { serverFor } from "./fixtures.js";
import { eventually, startServer, subscribe, watch } from "./harness.js";
import { assertConsecutive, privateFieldsIn, sumOfDiffs } from "./messages.js";
import { range } from "./numbers.js";
import { createPoll, lunch } from "./polls.js";
import { outcomeOf } from "./refusals.js";

let server, admin;
before(async () => {
  server = await startServer();
  admin = await tokenOf(server, "admin");
});
after(() => server.stop());

const follow = async (channel, token, data) => subscribe(await server.connect({ token }), channel, data);
const newestSeq = async () => (await server.node("home")).seq;
const mentions = (seen, text) => JSON.stringify(seen.messages).includes(text);

/** Waits until a change made after everything else has reached each reader. */
async function settle(...readers) {
  const { id } = await createPoll(server, { public: true });
  await eventually(() => readers.every((reader) => mentions(reader, id)));
}

test("a granted reader gets every diff in order, holding only what changed", async () => {
  const diffs = await follow("poll/diff", admin);
  const poll = await createPoll(server, { results: "hidden" });
  const voter = await server.connect();
  const { voter: pseudonym } = await voter.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
  await voter.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
  await voter.invokePublish("poll/vote", { poll: poll.id, choice: [1] });
  await (await createPoll(server)).edit({ title: lunch.title });
  await poll.edit({ closed: true });
  await eventually(() => sumOfDiffs(diffs.messages)[`${poll.id}/tally`].final);

  assertConsecutive(diffs.messages);
  const state = sumOfDiffs(diffs.messages);
  assert.deepEqual(state[`${poll.id}/ballots/1`], { choice: [1], voter: pseudonym, replaced: { choice: [0] } });
  assert.equal(state[`${poll.id}/ballots/2`], undefined);
  assert.deepEqual(state[`${poll.id}/tally`], (await server.node(`${poll.id}/tally`, admin)).fields);
  assert.equal(diffs.messages.findLast(({ nodes }) => nodes[poll.id]).nodes[poll.id].title, undefined);
});

test("without a grant, diffs and validated copies show accepted writes on public items, and no secrets", async () => {
  const channels = ["poll/diff", "poll/vote/validated", "poll/put/validated", "poll/get/validated"];
  const readers = await Promise.all(channels.map((channel) => follow(channel)));
  const [diffs, votes, puts, gets] = readers;
  const [open, unlisted] = [await createPoll(server, { public: true }), await createPoll(server)];
  const socket = await server.connect();
  const receipts = [];
  for (const { id, hostKey } of [unlisted, open]) {
    const relayed = { poll: id, choice: [1], hostKey, voter: "Secret Name", msgId: "secret-id" };
    receipts.push(await socket.invokePublish("poll/vote", relayed));
    assert.equal(await outcomeOf(socket.invokePublish("poll/vote", { poll: id, choice: [9] })), "InvalidInput");
    await server.ok("PATCH", `/api/polls/${id}`, { closed: true }, hostKey);
    await socket.invokePublish("poll/get", { node: id, hostKey });
  }
  const board = await server.ok("POST", "/api/boards", { title: "Ask", public: true });
  const post = await server.ok("POST", `/api/boards/${board.id}/posts`, { text: "Why?" }, socket.signedAuthToken);
  await settle(diffs, puts);
  await eventually(() => votes.messages.length > 0 && gets.messages.length > 0);

  assert.deepEqual(votes.messages, [{ poll: open.id, voter: receipts[1].voter, choice: [1], relayed: true }]);
  assert.deepEqual(gets.messages, [{ node: open.id }]);
  assert.deepEqual(puts.messages[1], { method: "PATCH", path: `/api/polls/${open.id}`, body: { closed: true } });
  assert.deepEqual([puts.messages[3].body.id, puts.messages[3].body.text], [post.id, "Why?"]);
  assert.equal(sumOfDiffs(diffs.messages)[open.id].closed, true);
  for (const secret of [unlisted.id, open.hostKey, "Secret Name", "secret-id"]) {
    assert.ok(!readers.some((reader) => mentions(reader, secret)), secret);
  }
  assert.deepEqual(privateFieldsIn(readers.map(({ messages }) => messages)), []);
});

test("a granted copy is sanitised, stamped and signed, and an admin's raw copy has no host key", async () => {
  const [raw, votes, puts] = await Promise.all(
    ["poll/vote", "poll/vote/validated", "poll/put/validated"].map((channel) => follow(channel, admin)),
  );
  const poll = await createPoll(server, { title: "  Cafe\u0301 " });
  const body = { choice: [1], voter: "Ann" };
  const receipt = await server.ok("POST", `/api/polls/${poll.id}/votes`, body, poll.hostKey);
  await eventually(() => raw.messages[0] && votes.messages[0] && mentions(puts, '"Caf\u00e9"'));
  assert.deepEqual(raw.messages, [{ poll: poll.id, ...body }]);
  const { stamp, batch, signature, ...ballot } = votes.messages[0];
  assert.deepEqual(ballot, { poll: poll.id, choice: [1], relayed: true, voter: receipt.voter });
  assert.ok(Math.abs(stamp - Date.now()) < 60_000);

  const { publicKey } = JSON.parse(await operate(server, "account", "list")).find(({ name }) => name === "validator");
  const x = Buffer.from(publicKey, "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const signed = Buffer.concat([Buffer.from("plenum batch "), Buffer.from(batch, "hex")]);
  assert.ok(verify(null, signed, key, Buffer.from(signature, "hex")));
});

test("a replay obeys today's permissions: removed text and deleted items are not in it", async () => {
  const since = await newestSeq();
  const board = await server.ok("POST", "/api/boards", { title: "Ask", public: true });
  const post = await server.ok("POST", `/api/boards/${board.id}/posts`, { text: "Rude words" }, await server.voter());
  await server.ok("DELETE", `/api/posts/${post.id}`, undefined, board.hostKey);
  const poll = await createPoll(server, { title: "Regretted", public: true });
  const isListedIn = async (listing) => (await server.node(listing)).fields.ids.includes(poll.id);
  await eventually(async () => (await isListedIn("home/new")) && isListedIn("home/active"));
  await server.ok("DELETE", `/api/polls/${poll.id}`, undefined, poll.hostKey);

  const [anyone, granted] = [
    await follow("poll/diff", undefined, { since }),
    await follow("poll/diff", admin, { since }),
  ];
  await settle(anyone, granted);
  assert.ok(mentions(anyone, post.id) && !mentions(anyone, "Rude words"));
  for (const reader of [anyone, granted]) {
    assert.deepEqual(sumOfDiffs(reader.messages)[poll.id], { deleted: true });
    assert.ok(!mentions(reader, "Regretted"));
  }
  assert.deepEqual(
    granted.messages.map(({ seq }) => seq - since - 1),
    range(granted.messages.length),
  );
});

test("a pixel painted twice in one batch appears once in the diff, in its last colour", async () => {
  const canvas = await createCanvas(server, { public: true, cooldownSeconds: 0 });
  const [reader, painter] = [await plainSocket(server), await plainSocket(server)];
  let text = "";
  reader.ws.on("message", (bytes) => (text += bytes));
  await reader.subscribe("poll/diff");
  const path = `/api/canvases/${canvas.id}/pixels`;
  const paint = (color) => ({ channel: "poll/put", data: { method: "POST", path, body: { x: 7, y: 0, color } } });
  painter.send(["#000000", "#FF0000"].map((color) => ({ event: "#publish", data: paint(color) })));
  await eventually(() => text.includes('/pixels":{"7":"#FF0000"}'));
});

test("echo: false skips a socket's own changes, on nodes and on poll/diff, and no one else's", async () => {
  const poll = await createPoll(server, { public: true });
  const socket = await server.connect();
  const node = await watch(socket, poll.id, { echo: false });
  const diffs = await subscribe(socket, "poll/diff", { echo: false });
  const other = await follow("poll/diff");
  const change = { method: "PATCH", path: `/api/polls/${poll.id}`, body: { title: "Mine" }, hostKey: poll.hostKey };
  await socket.invokePublish("poll/put", change);
  await socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
  await poll.edit({ closed: true });
  await node.until(({ closed }) => closed);
  await settle(diffs, other);
  assert.ok(!mentions(node, "Mine"));
  const [own, all] = [sumOfDiffs(diffs.messages), sumOfDiffs(other.messages)];
  assert.deepEqual([own[poll.id].title, own[poll.id].closed, all[poll.id].title], [undefined, true, "Mine"]);
  assert.ok(!own[`${poll.id}/ballots/0`] && all[`${poll.id}/ballots/0`]);
});

test("past the log's size the answer is Gone, and a granted reader pages through the state and goes on", async (t) => {
  const small = await serverFor(t, { args: ["--diff-log-bytes", "4000"] });
  const polls = [];
  for (const number of range(20)) polls.push(await createPoll(small, { title: `Poll ${number}` }));
  await small.ok("POST", `/api/polls/${polls[0].id}/votes`, { choice: [1] }, await small.voter());
  const socket = await plainSocket(small, { token: await tokenOf(small, "admin") });
  await assert.rejects(socket.subscribe("poll/diff", { since: 1 }), { name: "Gone" });
  await assert.rejects(socket.subscribe("poll/diff", { since: 1e9 }), { name: "Gone" });

  const { items, seq } = await socket.publish("poll/get", { query: "items" });
  assert.ok(polls.every(({ id }) => items.includes(id)));
  const { nodes } = await socket.publish("poll/get", { node: polls[0].id, query: "nodes" });
  const { entries } = await socket.publish("poll/get", { node: polls[0].id, query: "entries" });
  assert.deepEqual([nodes[polls[0].id].title, entries[0][`${polls[0].id}/ballots/0`].choice], ["Poll 0", [1]]);
  await polls[1].edit({ title: "Later" });
  await socket.subscribe("poll/diff", { since: seq });
  await eventually(() => sumOfDiffs(socket.messagesOn("poll/diff"))[polls[1].id].title === "Later");
  assert.equal(socket.messagesOn("poll/diff")[0].seq, seq + 1);
});
