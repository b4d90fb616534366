import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { tokenOf } from "./accounts.js";
import { createBoard } from "./boards.js";
import { createCanvas } from "./canvases.js";
import { gather, Voter } from "./crowd.js";
import { afterShell, serverFor } from "./fixtures.js";
import { eventually, from, sleep } from "./harness.js";
import { assertVoters, createPoll, lunch } from "./polls.js";
import { createRoom } from "./rooms.js";

const school = from("203.0.113.7");
const elsewhere = from("198.51.100.9");

async function statuses(count, request) {
  const seen = [];
  while (seen.length < count) seen.push((await request(seen.length)).status);
  return seen;
}

function assertLimited({ status, headers, body }, words) {
  assert.deepEqual([status, body.error.name], [429, "RateLimited"]);
  assert.match(body.error.message, words);
  assert.ok(body.error.retryAfterMs > 0 && headers.get("retry-after") > 0);
}

test("by default, 2,000 people behind one address join and vote, and a bot there relays 50,000 ballots", async (t) => {
  const server = await serverFor(t);
  const poll = await createPoll(server);
  const voters = await gather(server, 2000, { headers: school });
  await Promise.all(voters.map((voter) => voter.invokePublish("poll/vote", { poll: poll.id, choice: [1] })));
  await poll.relay(voters[0], 50_000);
  for (const voter of voters) voter.close();
  await assertVoters(server, poll, 52_000);
});

test("each rate refuses its own sender past the limit, and no one else", async (t) => {
  const rates = {
    "address-voters": 3,
    "address-items": 2,
    "address-guesses": 2,
    "address-relays": 4,
    "voter-writes": 3,
  };
  const args = Object.entries({ ...rates, "address-writes": 5 }).flatMap(([name, count]) => [
    `--${name}`,
    `${count}/1h`,
  ]);
  const server = await serverFor(t, { args: [...args, "--gateways", "1"] });
  const poll = await createPoll(server);
  const vote = (token, headers, body = { choice: [0] }) =>
    server.api("POST", `/api/polls/${poll.id}/votes`, { token, headers, body });

  await t.test("new voters, over HTTP and on sockets, with IPv6 by its /64", async () => {
    const join = (headers) => server.api("POST", "/api/voters", { headers });
    assert.deepEqual(await statuses(3, (host) => join(from(`2001:db8:0:1::${host + 1}`))), [201, 201, 201]);
    const sameHouse = from("2001:db8:0:1:ffff::");
    assertLimited(await join(sameHouse), /new voters from one address: at most 3 in 3600 seconds/);
    await assert.rejects(new Voter(server, { headers: sameHouse }).open(), { name: "RateLimited" });
    const returning = new Voter(server, { headers: sameHouse, token: await server.voter() });
    await returning.open();
    await assert.rejects(returning.call("#removeAuthToken"), { name: "Disconnected" });
    assert.equal((await join(from("2001:db8:0:2::1"))).status, 201);
    assertLimited(await join(from("198.51.100.1, 2001:db8:0:1::9")), /new voters/);
  });

  await t.test("writes by one voter, and then by one address", async () => {
    const [first, second] = [await server.voter(), await server.voter()];
    assert.deepEqual(await statuses(3, () => vote(first, school)), [200, 200, 200]);
    assertLimited(await vote(first, elsewhere), /by one voter/);
    assert.deepEqual(await statuses(2, () => vote(second, school)), [200, 200]);
    assertLimited(await vote(second, school), /writes from one address/);
    assert.equal((await vote(second, elsewhere)).status, 200);
    assert.equal((await vote(first)).status, 200, "the machine itself is exempt");
  });

  await t.test("a host's relays and changes, which others at their address can't use up", async () => {
    assertLimited(await vote(`${poll.hostKey}x`, school), /writes from one address/);
    const relayed = (name) => vote(poll.hostKey, school, { choice: [1], voter: `chat ${name}` });
    assert.deepEqual(await statuses(5, relayed), [200, 200, 200, 200, 429]);
    const change = () =>
      server.api("PATCH", `/api/polls/${poll.id}`, { token: poll.hostKey, headers: school, body: { closed: true } });
    assert.deepEqual(await statuses(4, change), [200, 200, 200, 429]);
    await assertVoters(server, poll, 6);
  });

  await t.test("new items", async () => {
    const create = (headers) => server.api("POST", "/api/polls", { body: lunch, headers });
    assert.deepEqual(await statuses(3, () => create(school)), [201, 201, 429]);
    assertLimited(await server.api("POST", "/api/boards", { body: { title: "Q" }, headers: school }), /new items/);
    assert.equal((await create(elsewhere)).status, 201);
  });

  await t.test("wrong join codes, after which only a right one that was entered before works", async () => {
    const { code } = await server.ok("POST", "/api/rooms", { title: "Talk" });
    const lookUp = (typed, headers) => server.api("GET", `/api/codes/${typed}`, { headers });
    assert.deepEqual(await statuses(4, () => lookUp(code, school)), [200, 200, 200, 200]);
    assert.deepEqual(await statuses(3, () => lookUp("AAAAAA", school)), [404, 404, 429]);
    assert.equal((await lookUp(code.toLowerCase(), school)).status, 200);
    const other = await server.ok("POST", "/api/rooms", { title: "Another" });
    assertLimited(await lookUp(other.code, school), /wrong codes/);
    assert.equal((await lookUp(other.code, elsewhere)).status, 200);
  });
});

test("a refused write succeeds once retryAfterMs has passed", async (t) => {
  const server = await serverFor(t, { args: ["--address-items", "1/s", "--gateways", "1"] });
  const create = () => server.api("POST", "/api/polls", { body: lunch, headers: school });
  const refused = await eventually(async () => (await create()).body.error);
  await sleep(refused.retryAfterMs + 2);
  assert.equal((await create()).status, 201);
});

for (const args of [
  ["--public-url", "https://example.org/"],
  ["--trust-loopback", "false"],
]) {
  test(`with ${args[0]}, loopback is limited like anyone and can't read the metrics`, async (t) => {
    const server = await serverFor(t, { args: [...args, "--address-voters", "1/1h", "--gateways", "1"] });
    assert.deepEqual(await statuses(2, () => server.api("POST", "/api/voters")), [201, 429]);
    assert.equal((await server.api("GET", "/metrics")).status, 401);
  });
}

test("with creators = accounts, only an account creates, and its hosts and voters need none", async (t) => {
  const server = await serverFor(t, { args: ["--creators", "accounts"] });
  for (const token of [undefined, await server.voter()]) {
    await assert.rejects(createPoll(server, {}, token), { name: "Forbidden", message: /only accounts/ });
  }
  const admin = await tokenOf(server, "admin");
  const room = await server.ok("POST", "/api/rooms", { title: "Talk" }, admin);
  await server.ok("POST", `/api/rooms/${room.id}/items`, { type: "poll", ...lunch }, room.hostKey);
  const poll = await createPoll(server, {}, admin);
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, await server.voter());
});

test("an address holds only so many connections, and gets its room back", async (t) => {
  const server = await serverFor(t, { args: ["--address-connections", "3", "--gateways", "1"] });
  const held = await gather(server, 3, { headers: school });
  assertLimited(await server.api("GET", "/healthz", { headers: school }), /connections from one address: at most 3/);
  assert.equal((await server.api("GET", "/healthz", { headers: elsewhere })).status, 200);
  for (const voter of held) voter.close();
  await eventually(async () => (await server.api("GET", "/healthz", { headers: school })).status === 200);
});

test("connections that send nothing count against their address too", async (t) => {
  const args = ["--address-connections", "2", "--trusted-proxies", "", "--trust-loopback", "false", "--gateways", "1"];
  const server = await serverFor(t, { args });
  const sockets = Array.from({ length: 110 }, () =>
    connect({ port: server.port, host: "127.0.0.1", localAddress: "127.0.0.2" }),
  );
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  await eventually(() => sockets.filter((socket) => socket.resume().readableEnded).length === 8, 5000);
  assert.equal((await server.api("GET", "/healthz")).status, 200);
});

test("running out of descriptors refuses newcomers, and harms no one connected", async (t) => {
  const server = await serverFor(t, { wrapper: afterShell("ulimit -n 200"), args: ["--gateways", "1"] });
  const poll = await createPoll(server);
  const voter = await server.connect();
  const crowd = Array.from({ length: 250 }, () => connect(server.port, "127.0.0.1"));
  t.after(() => crowd.forEach((socket) => socket.destroy()));
  const [refusal] = await once(crowd.at(-1), "data");
  assert.match(`${refusal}`, /^HTTP\/1.1 503.*"Unavailable"/s);
  const [gateway] = server.pidsOf("gateway");
  await sleep(600);
  await server.kill("storage");
  assert.equal((await voter.invokePublish("poll/vote", { poll: poll.id, choice: [0], msgId: "a" })).index, 0);
  for (const socket of crowd) socket.destroy();
  await server.connect();
  assert.deepEqual(server.pidsOf("gateway"), [gateway]);
});

test("a gateway whose file limit is lowered while it runs goes on serving those connected", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "1"] });
  const poll = await createPoll(server);
  const [voter] = await gather(server, 40);
  const [gateway] = server.pidsOf("gateway");
  const lowestFree = Math.min(
    ...[...Array(200).keys()].filter((number) => !existsSync(`/proc/${gateway}/fd/${number}`)),
  );
  execFileSync("prlimit", [`--pid=${gateway}`, `--nofile=${lowestFree}`]);
  await assert.rejects(new Voter(server).open(), { name: "Disconnected" });
  await sleep(600);
  assert.equal((await voter.invokePublish("poll/vote", { poll: poll.id, choice: [0] })).index, 0);
  assert.deepEqual(server.pidsOf("gateway"), [gateway]);
});

test("at the storage cap, new content is refused, and reading, closing and deleting go on", async (t) => {
  const server = await serverFor(t, { args: ["--storage-bytes", "300KB"] });
  const [large, small] = [await createPoll(server), await createPoll(server)];
  const full = { name: "Unavailable", message: /storage limit/ };
  await assert.rejects(large.relay(await server.connect(), 50_000), full);
  await assert.rejects(createPoll(server), full);
  await server.ok("PATCH", `/api/polls/${large.id}`, { closed: true }, large.hostKey);
  assert.equal((await server.ok("GET", `/api/polls/${large.id}`)).closed, true);
  await server.ok("DELETE", `/api/polls/${large.id}`, undefined, large.hostKey);
  await server.ok("POST", `/api/polls/${small.id}/votes`, { choice: [0] }, await server.voter());
});

test("neither a revoked key nor a moderator can use up a host's rate", async (t) => {
  const server = await serverFor(t, { args: ["--voter-writes", "10/h"] });
  const room = await createRoom(server);
  const send = (token, method, below, body) => server.api(method, room.path + below, { token, body, headers: school });
  const [relay, moderator] = await Promise.all(
    ["relay", "moderator"].map((role) => room.call("POST", "/keys", { role })),
  );
  await room.call("POST", "/keys/revoke", { serial: relay.serial });
  const { hostKey } = await room.call("POST", "/keys/rotate");
  for (const key of [relay.key, moderator.key, room.hostKey])
    assert.equal((await statuses(30, () => send(key, "PATCH", "", { blank: true }))).at(-1), 429);
  assert.equal((await send(hostKey, "PATCH", "", { blank: false })).status, 200);
});

test("at the storage cap, all moderation works and nothing adds content", async (t) => {
  const server = await serverFor(t, { args: ["--storage-bytes", "400KB"] });
  const [board, canvas, poll] = [
    await createBoard(server, { approval: true }),
    await createCanvas(server),
    await createPoll(server),
  ];
  const author = await server.voter();
  const post = await board.post(author, "Hello", { name: "Ann" });
  await canvas.fill(0, 0, 10, 10, "#FF0000");
  const full = { name: "Unavailable", message: /storage limit/ };
  await assert.rejects((await createPoll(server)).relay(await server.connect(), 50_000), full);
  await assert.rejects(canvas.fill(0, 0, 100, 100, "#00FF00"), full);
  await assert.rejects(board.change(author, post, { text: "Hello at length" }), full);
  await assert.rejects(poll.edit({ options: ["Longer", "options"] }), full);
  await board.change(author, post, { name: null });
  for (const ruling of ["approved", "pinned", "answered", "locked", "removed"])
    await board.rule(post, { [ruling]: true });
  await board.ban(post, { banned: true });
  await server.ok("POST", `/api/posts/${post}/erase`, undefined, board.hostKey);
  await canvas.fill(0, 0, 10, 10, null);
});
