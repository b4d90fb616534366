// Presence, answers and copies, on two gateways.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { addAccount, connectTo } from "./accounts.js";
import { plainSocket } from "./clients.js";
import { gather } from "./crowd.js";
import { serverFor } from "./fixtures.js";
import { eventually, sleep, startServer, subscribe } from "./harness.js";
import { range } from "./numbers.js";
import { createPoll } from "./polls.js";
import { outcomeOf } from "./refusals.js";

let server;
before(async () => {
  server = await startServer({ args: ["--gateways", "2"] });
  const channel = await newChannel();
  const seats = [await join(channel, 0), await join(channel, 1)];
  await allSee(seats, 2);
});
after(() => server.stop());

const newChannel = async () => `poll/presence/${(await createPoll(server)).id}`;
const latest = (seat) => seat.messages.at(-1);
const allSee = (seats, count) => eventually(() => seats.every((seat) => latest(seat).count === count));

async function join(channel, gateway, token) {
  const socket = await connectTo(server, gateway, token);
  return Object.assign(await subscribe(socket, channel), { socket });
}

test("three tabs on two gateways are one person, until the last has gone", async () => {
  const [channel, token] = [await newChannel(), await server.voter()];
  const onlooker = await join(channel, 0);
  const tabs = [await join(channel, 0, token), await join(channel, 1, token), await join(channel, 1, token)];
  await allSee([onlooker, ...tabs], 2);
  const settled = onlooker.messages.length;
  tabs[0].socket.disconnect();
  tabs[1].channel.unsubscribe();
  await tabs[2].socket.invokePublish(channel, { tab: 3 });
  await eventually(() => latest(onlooker).members[0].state.tab === 3);
  assert.deepEqual(new Set(onlooker.messages.slice(settled).map(({ count }) => count)), new Set([2]));
  tabs[2].socket.options.autoReconnect = false;
  tabs[2].socket.transport.socket.terminate();
  await allSee([onlooker], 1);
});

test("a state is a small object from a subscriber, under a pseudonym of its own, and is never stored", async () => {
  const poll = await createPoll(server);
  const channel = `poll/presence/${poll.id}`;
  const [writer, reader] = [await join(channel, 0), await join(channel, 1)];
  const receipt = await writer.socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
  await writer.socket.invokePublish(channel, { mood: "never-on-disk" });
  await eventually(() => latest(reader).members[0].state.mood === "never-on-disk");
  assert.notEqual(latest(reader).members[0].id, receipt.voter);
  assert.equal(await outcomeOf(writer.socket.invokePublish(channel, "text")), "InvalidInput");
  assert.equal(await outcomeOf(writer.socket.invokePublish(channel, { text: "x".repeat(256) })), "TooLarge");
  const stranger = await server.connect();
  assert.equal(await outcomeOf(stranger.invokePublish(channel, {})), "Forbidden");
  assert.equal(await outcomeOf(subscribe(stranger, "poll/presence/pMissingMissing1")), "NotFound");
  await server.ok("POST", "/api/boards", { title: "later-on-disk" });
  const stored = readFileSync(`${server.data}/store/data.mdb`);
  assert.deepEqual([stored.includes("later-on-disk"), stored.includes("never-on-disk")], [true, false]);
});

test("a crowd is counted in full, listed up to 100, and sent merged updates", async () => {
  const channel = await newChannel();
  const sockets = await Promise.all(range(150).map(() => plainSocket(server)));
  for (const socket of sockets) await socket.subscribe(channel);
  await eventually(() => sockets.every((socket) => socket.messagesOn(channel).at(-1).count === 150));
  const messages = sockets[0].messagesOn(channel);
  assert.equal(messages.at(-1).members.length, 100);
  assert.ok(messages.length < 75, `${messages.length} messages`);
  for (const socket of sockets) socket.disconnect();
});

test("an answer on poll/@:msgId reaches the voter who asked, on any gateway, and no one else", async () => {
  const [poll, token] = [await createPoll(server), await server.voter()];
  const [near, far] = [await join("poll/@a", 0, token), await join("poll/@a", 1, token)];
  const stranger = await join("poll/@a", 0);
  await near.socket.transmitPublish("poll/put", { method: "POST", path: "/api/nothing", msgId: "a" });
  await near.socket.transmitPublish("poll/vote", { poll: poll.id, choice: [9], msgId: "a" });
  await eventually(() => far.messages.length === 2);
  const receipt = await near.socket.invokePublish("poll/vote", { poll: poll.id, choice: [0], msgId: "a" });
  await near.socket.transmitPublish("poll/get", { node: poll.id, msgId: "a" });
  await eventually(() => near.messages.length === 4 && far.messages.length === 4);
  assert.deepEqual(near.messages, far.messages);
  const [unrouted, refused, accepted, read] = far.messages;
  assert.deepEqual([unrouted.error.name, refused.error.name], ["NotFound", "InvalidInput"]);
  assert.deepEqual([accepted, read.fields.title], [receipt, "Lunch?"]);
  await stranger.socket.invokePublish("poll/get", { node: poll.id });
  assert.deepEqual(stranger.messages, []);
});

test("copies and accounts' own channels reach listeners on every gateway, once each", async () => {
  const poll = await createPoll(server, { public: true });
  const listeners = [
    await join("poll/vote", 0, server.adminToken),
    await join("poll/vote/validated", 0, server.adminToken),
    await join("poll/vote/validated", 0),
    await join("news/tea", 0, await addAccount(server, "reader", "--subscribe", "news/*")),
  ];
  const writer = await addAccount(server, "writer", "--publish", "news/tea");
  for (const gateway of [1, 0]) {
    const socket = await connectTo(server, gateway, writer);
    await socket.invokePublish("poll/vote", { poll: poll.id, choice: [gateway] });
    await socket.invokePublish("news/tea", { choice: [gateway] });
  }
  await eventually(() => listeners.every(({ messages }) => messages.length >= 2));
  for (const { messages } of listeners) assert.deepEqual(messages.flatMap(({ choice }) => choice).sort(), [0, 1]);
});

test("presence mends itself after the relay restarts, and forgets a gateway that vanishes", async () => {
  const channel = await newChannel();
  const [here, leaving, there] = [await join(channel, 0), await join(channel, 1), await join(channel, 1)];
  await allSee([here, there], 3);
  const validator = await server.kill("validator", "SIGSTOP");
  leaving.socket.disconnect();
  await allSee([there], 2);
  process.kill(validator, "SIGKILL");
  await allSee([here], 2);

  there.socket.options.autoReconnect = false;
  process.kill(server.gatewayPid(1), "SIGKILL");
  await allSee([here], 1);
  await allSee([here, await join(channel, 1)], 2);
});

test("long states cost nothing to those who want only the count, and little to the rest", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "1"] });
  const channel = `poll/presence/${(await createPoll(server)).id}`;
  const members = await gather(server, 100);
  const setState = (member, number) => member.invokePublish(channel, { note: `${number}`.padEnd(240, "x") });
  for (const member of members) await member.call("#subscribe", { channel }).then(() => setState(member, 0));
  const [counter, lister] = [
    await subscribe(await server.connect(), channel, { members: false }),
    await subscribe(await server.connect(), channel),
  ];
  for (let number = 1; number <= 20; number++) await setState(members[0], number).then(() => sleep(100));
  assert.deepEqual(counter.messages.at(-1), { count: 102, withState: 100 });
  assert.ok(lister.messages.length <= 3, `${lister.messages.length} lists`);
});
