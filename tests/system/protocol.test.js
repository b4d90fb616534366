// The mechanism as a client meets it: both protocol versions, tokens, msgIds and bad input.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect } from "node:net";
import { after, before, test } from "node:test";
import { createCanvas } from "./canvases.js";
import { plainSocket } from "./clients.js";
import { serverFor } from "./fixtures.js";
import {
  binary,
  eventually,
  freePort,
  put,
  Site,
  sleep,
  startServer,
  subscribe,
  temporaryFolder,
  watch,
} from "./harness.js";
import { scrape } from "./metrics.js";
import { range } from "./numbers.js";
import { createPoll, lunch } from "./polls.js";
import { outcomeOf, refused } from "./refusals.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const ballotOf = async (poll, token) => (await server.ok("GET", `/api/me/${poll.id}`, undefined, token)).ballot;

for (const protocolVersion of [2, 1]) {
  test(`the stock client creates, votes, reads and watches in protocol v${protocolVersion}`, async () => {
    const socket = await server.connect({ protocolVersion });
    const poll = await put(socket, "POST", "/api/polls", lunch);
    const tally = await watch(socket, `${poll.id}/tally`);
    assert.equal((await socket.invokePublish("poll/vote", { poll: poll.id, choice: [1] })).index, 0);
    await tally.until(({ counts }) => counts?.[1] === 1);
    assert.deepEqual([tally.messages[0].snapshot, tally.messages.at(-1).snapshot], [true, false]);
    assert.equal((await socket.invokePublish("poll/get", { node: poll.id })).fields.title, "Lunch?");

    tally.channel.unsubscribe();
    const own = await watch(socket, poll.id);
    await server.ok("DELETE", `/api/polls/${poll.id}`, undefined, poll.hostKey);
    await eventually(() => own.messages.at(-1)?.deleted);
    assert.ok(!tally.messages.at(-1).deleted);
  });
}

test("a token lasts over a year and is the same voter on another socket and over HTTP", async () => {
  const poll = await createPoll(server);
  const first = await server.connect();
  const token = first.signedAuthToken;
  assert.ok(first.authToken.exp > Date.now() / 1000 + 366 * 86_400);
  const ballot = { poll: poll.id, choice: [0] };
  const receipt = await first.invokePublish("poll/vote", ballot);
  assert.deepEqual(await (await server.connect({ token })).invokePublish("poll/vote", ballot), receipt);
  assert.deepEqual(await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, token), receipt);
  const elsewhere = await first.invokePublish("poll/vote", { poll: (await createPoll(server)).id, choice: [0] });
  assert.notEqual(elsewhere.voter, receipt.voter);
});

test("a bare socket that shakes hands and then stays silent is sent a token", async () => {
  const socket = await plainSocket(server, { handshake: false });
  const send = socket.ws.send.bind(socket.ws);
  socket.ws.send = (text) => text && send(text);
  await socket.call("#handshake", {});
  const { data } = await eventually(() => socket.packets.find(({ event }) => event === "#setAuthToken"), 5000);
  assert.equal(await ballotOf(await createPoll(server), data.token), null);
});

test("a bearer that is no token at all is Unauthorized where a voter is needed", async () => {
  const poll = await createPoll(server);
  const vote = await server.api("POST", `/api/polls/${poll.id}/votes`, { body: { choice: [0] }, token: "junk" });
  const me = await server.api("GET", `/api/me/${poll.id}`, { token: "junk" });
  assert.deepEqual([vote.status, me.status], [401, 401]);
});

test("an altered or unsigned token is refused over HTTP and replaced on a socket", async () => {
  const poll = await createPoll(server);
  const [header, claims, signature] = (await server.voter()).split(".");
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const asAdmin = encode({ ...JSON.parse(Buffer.from(claims, "base64url")), account: "admin" });
  for (const token of [`${header}.${asAdmin}.${signature}`, `${encode({ alg: "none" })}.${claims}.`, "a.b.c"]) {
    const response = await server.api("POST", `/api/polls/${poll.id}/votes`, { body: { choice: [0] }, token });
    assert.deepEqual([response.status, response.body.error.name], [401, "Unauthorized"]);
    const socket = await server.connect({ token });
    await eventually(() => socket.signedAuthToken && socket.signedAuthToken !== token);
    assert.equal(await outcomeOf(subscribe(socket, "poll/vote")), "Forbidden");
  }
  assert.equal((await server.api("POST", `/api/polls/${poll.id}/votes`, { body: { choice: [0] } })).status, 401);
});

test("a late retry gets its first answer and undoes nothing, even after storage restarts", async () => {
  const poll = await createPoll(server);
  const socket = await server.connect();
  const vote = (choice, msgId) => socket.invokePublish("poll/vote", { poll: poll.id, choice, msgId });
  const first = await vote([0], "a");
  await vote([1], "b");
  await server.kill("storage");
  assert.deepEqual(await vote([0], "a"), first);
  assert.deepEqual((await ballotOf(poll, socket.signedAuthToken)).choice, [1]);
  assert.equal(await outcomeOf(vote([1], "a")), "Conflict");
});

test("a msgId belongs to its sender, has 1 to 64 characters, and is not spent by a refusal", async () => {
  const create = (key, token) =>
    server.api("POST", "/api/polls", { body: lunch, token, headers: { "idempotency-key": key } });
  const [ann, ben] = [await server.voter(), await server.voter()];
  const poll = (await create("1", ann)).body;
  assert.deepEqual((await create("1", ann)).body, poll);
  assert.notEqual((await create("1", ben)).body.id, poll.id);
  assert.match((await create("x".repeat(21))).body.error.message, /22/);
  assert.match((await create("caf\xe9", ann)).body.error.message, /UTF-8/);
  assert.equal((await create("x".repeat(22))).body.id, (await create("x".repeat(22))).body.id);

  const socket = await server.connect();
  const vote = (choice, msgId) => outcomeOf(socket.invokePublish("poll/vote", { poll: poll.id, choice, msgId }));
  for (const msgId of ["", "x".repeat(65), 7, {}]) assert.equal(await vote([0], msgId), "InvalidInput");
  assert.equal(await vote([0], "😜".repeat(64)), "ok");
  assert.equal(await vote([5], "again"), "InvalidInput");
  assert.equal(await vote([1], "again"), "ok");
});

test("one socket's writes keep their order", async () => {
  const poll = await createPoll(server);
  const socket = await server.connect();
  const vote = (turn) => socket.invokePublish("poll/vote", { poll: poll.id, choice: [turn % 2] });
  const receipts = await Promise.all(range(600).map(vote));
  assert.deepEqual(
    receipts.map((receipt) => receipt.index),
    range(600),
  );
});

const cutOff = (text) =>
  Buffer.concat(text.split("§").flatMap((part, at) => [Buffer.from(at ? [0xf0, 0x9f] : []), Buffer.from(part)]));
const deep = "[".repeat(100) + "]".repeat(100);

test("a bad body over HTTP is refused with its cause and changes nothing", async () => {
  const poll = await createPoll(server);
  const cases = [
    ['{"title": "New"', 400, /JSON/],
    ["[1]", 400, /object/],
    ['{"title": 7}', 400, /title/],
    ['{"title": "New", "colour": "red"}', 400, /colour.*Allowed/],
    ['{"title": "New", "title": "Newer"}', 400, /repeated/],
    [`{"title": ${deep}}`, 400, /deep|nest/],
    [JSON.stringify({ title: "😜".repeat(301) }), 400, /300/],
    [JSON.stringify({ title: `a${"\u0301\u200d\x01\u0316".repeat(33)}` }), 400, /combining marks.*64/],
    [JSON.stringify({ title: "x".repeat(300_000) }), 413, /262144/],
    [cutOff('{"title": "§"}'), 400, /UTF-8/],
    ['{"title": "\\ud83d"}', 400, /JSON|UTF-8/],
  ];
  for (const [body, status, cause] of cases) {
    const response = await server.api("PATCH", `/api/polls/${poll.id}`, { body, token: poll.hostKey });
    assert.equal(response.status, status, `${body}`.slice(0, 60));
    assert.match(response.body.error.message, cause);
  }
  assert.equal((await server.node(poll.id)).fields.title, "Lunch?");
  assert.equal((await server.api("GET", "/api/nodes/%F0%9F")).status, 400);
  assert.equal((await server.api("POST", "/api/nothing")).status, 404);
});

test("HTTP requests may come a few bytes at a time, chunked or pipelined, and malformed ones get 400", async () => {
  const exchange = async (pieces) => {
    const socket = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    let text = "";
    socket.on("data", (bytes) => (text += bytes));
    const closed = once(socket, "close");
    for (const piece of pieces) await sleep(1, socket.write(piece));
    await closed;
    return [...text.matchAll(/HTTP\/1.1 (\d+)/g)].map((match) => Number(match[1]));
  };
  const body = '{"title":"Tea?","options":["Yes","No"]}';
  const requests =
    `POST /api/polls HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n` +
    `${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n` +
    "GET /api/watch?node=pMissingMissing1 HTTP/1.1\r\nHost: localhost\r\n\r\n" +
    "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
  assert.deepEqual(await exchange([requests]), [201, 404, 200]);
  assert.deepEqual(await exchange(requests.match(/[^]{1,5}/g)), [201, 404, 200]);
  assert.deepEqual(await exchange(["not HTTP at all\r\n\r\n"]), [400]);
  assert.deepEqual(await exchange([`GET / HTTP/1.1\r\nCookie: ${"x".repeat(20_000)}\r\n\r\n`]), [431]);
});

test("a bad packet is refused with its cause, and the socket goes on working", async () => {
  const poll = await createPoll(server);
  const socket = await plainSocket(server);
  for (const message of [null, 7, "x", [], {}, { poll: 7 }]) {
    await refused(socket.publish("poll/vote", message), "InvalidInput", /ballot/);
    await refused(socket.publish("poll/get", message), "InvalidInput", /node/);
    assert.equal(await outcomeOf(socket.publish("poll/put", message)), "InvalidInput");
  }
  await refused(socket.publish("poll/vote", { poll: "pMissingMissing1", choice: [0] }), "NotFound", /pMissing/);
  await refused(socket.publish("poll/vote", { poll: "é".repeat(500), choice: [0] }), "NotFound", /é/);
  await refused(socket.publish("poll/vote", { poll: poll.id, choice: JSON.parse(deep) }), "InvalidInput", /deep|nest/);
  await refused(socket.publish("poll/put", { method: "GET", path: "/x" }), "NotFound", /route/);
  await refused(socket.call("shout"), "InvalidInput", /#publish/);
  await refused(socket.subscribe(`poll/nodes/${poll.id}`, { since: "x" }), "InvalidInput", /since/);
  await refused(socket.subscribe(`poll/nodes/${poll.id}`, { hostKey: "x" }), "Forbidden", /host key/);
  await refused(socket.subscribe(`poll/nodes/${poll.id}/nothing`), "NotFound", /nothing/);
  await refused(socket.subscribe(`poll/nodes/p${"é".repeat(20)}`), "NotFound", /é/);
  await refused(socket.subscribe(undefined), "Forbidden", /poll\/nodes/);
  socket.ws.send("{ not JSON");
  await eventually(() => socket.packets.some(({ event, data }) => event === "#error" && data.name === "InvalidInput"));
  assert.equal((await socket.publish("poll/vote", { poll: poll.id, choice: [0] })).index, 0);
});

test("a socket is closed with the right code for cut-off UTF-8, too long a message, or no handshake, and no other with it", async () => {
  const closesWith = async (send, options) => {
    const socket = await plainSocket(server, options);
    send(socket.ws);
    return socket.closed;
  };
  const bystander = await plainSocket(server);
  assert.equal(await closesWith((ws) => ws.send(cutOff('"§"'), { binary: false })), 1007);
  assert.equal(await closesWith((ws) => ws.send("x".repeat(300_000))), 1009);
  assert.equal(await closesWith((ws) => range(40).forEach(() => ws.send("x".repeat(10_000), { fin: false }))), 1009);
  assert.equal(await closesWith((ws) => ws.send('{"event":"#publish"}'), { handshake: false }), 4009);
  assert.equal((await bystander.publish("poll/get", { node: "home" })).id, "home");
});

test("messages may come in fragments, split inside a character, between pings and other sockets' messages", async () => {
  const sockets = [await plainSocket(server), await plainSocket(server)];
  const created = sockets.map(async (socket, number) => {
    const pongs = [];
    socket.ws.on("pong", (bytes) => pongs.push(`${bytes}`));
    const body = { title: `😜😜😜 ${number}`, options: ["Yes", "No"] };
    let pings = 0;
    const inPieces = async (packet) => {
      const bytes = Buffer.from(JSON.stringify(packet));
      for (let at = 0; at < bytes.length; at += 3) {
        socket.ws.ping(`${pings++}`);
        socket.ws.send(bytes.subarray(at, at + 3), { binary: false, fin: at + 3 >= bytes.length });
        await sleep(1);
      }
    };
    const write = { channel: "poll/put", data: { method: "POST", path: "/api/polls", body } };
    const poll = await socket.call("#publish", write, inPieces);
    assert.equal((await server.node(poll.id)).fields.title, body.title);
    socket.ws.ping("last");
    await eventually(() => pongs.at(-1) === "last");
    assert.equal(pongs.length, pings + 1);
  });
  await Promise.all(created);
});

test("a socket holds at most 1,000 subscriptions", async () => {
  const socket = await plainSocket(server);
  await Promise.all(range(1000).map((number) => socket.subscribe(`poll/@${number}`)));
  await assert.rejects(socket.subscribe("poll/@more"), { name: "TooLarge", message: /1000/ });
  await socket.call("#unsubscribe", "poll/@0");
  await socket.subscribe("poll/@more");
});

test("a subscription that is dropped before its turn costs storage no read", async (t) => {
  const site = await serverFor(t, { args: ["--gateways", "1"] });
  const socket = await plainSocket(site);
  const storage = await site.kill("storage", "SIGSTOP");
  const channels = range(1500).map((number) => `poll/nodes/p${`${number}`.padStart(15, "0")}`);
  socket.send(
    channels.flatMap((channel) => [
      { event: "#subscribe", data: { channel } },
      { event: "#unsubscribe", data: channel },
    ]),
  );
  await socket.call("#unsubscribe", "poll/@last").finally(() => process.kill(storage, "SIGCONT"));
  assert.equal((await socket.publish("poll/get", { node: "home" })).id, "home");
  await sleep(1500); // for the validator's next report
  const reads = (await scrape(site)).sum("checked_requests_total");
  assert.ok(reads > 0 && reads < 1200, `${reads} reads`);
});

test("a socket that carries its subscriptions from identity to identity without pause is closed", async () => {
  const socket = await plainSocket(server);
  await Promise.all(range(1000).map((number) => socket.subscribe(`poll/@${number}`)));
  await socket.call("#authenticate", await server.voter());
  socket.send(range(100).map(() => ({ event: "#authenticate" })));
  assert.equal(await socket.closed, 4000);
});

test("a flood of dear reads waits its turn, and none is refused", async () => {
  const canvas = await createCanvas(server, { width: 32, height: 32 });
  const { seq } = await server.node(canvas.id);
  for (const turn of range(30)) await canvas.fill(0, 0, 32, 32, turn % 2 ? "#000000" : "#111111");
  const [flooder, bystander] = [await plainSocket(server), await plainSocket(server)];
  const replay = () => flooder.publish("poll/get", { node: `${canvas.id}/pixels`, since: seq });
  const flood = Promise.all(range(200).map(() => outcomeOf(replay())));
  assert.equal((await bystander.publish("poll/get", { node: canvas.id })).id, canvas.id);
  assert.deepEqual(new Set(await flood), new Set(["ok"]));
  assert.equal(Object.keys((await replay()).fields).length, 32 * 32);
});

test("since may be the text of the header Plenum-Seq", async () => {
  const canvas = await createCanvas(server, { width: 2, height: 2 });
  const since = (await server.api("GET", `${canvas.path}/image.png`)).headers.get("plenum-seq");
  await canvas.paint(await server.voter(), 1, 1, "#123456");
  await (await watch(await server.connect(), `${canvas.id}/pixels`, { since })).until((at) => at[3] === "#123456");
});

test("a proxy may strip the public URL's path or leave it on", async (t) => {
  const site = await serverFor(t, { args: ["--public-url", "https://example.org:8443/live/"] });
  for (const prefix of ["", "/live"]) {
    const poll = await site.ok("POST", `${prefix}/api/polls`, lunch);
    assert.equal(poll.url, `https://example.org:8443/live/${poll.id}`);
    assert.match(await site.ok("GET", `${prefix}/${poll.id}`), /Lunch\?/);
    const socket = await site.connect({ path: `${prefix}/socketcluster/` });
    assert.equal((await socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] })).index, 0);
  }
  assert.equal((await site.api("GET", "/live/live/healthz")).status, 404);
});

for (const order of [
  ["gateway", "validator", "storage", "tabulator", "indexer"],
  ["indexer", "tabulator", "storage", "validator", "gateway"],
  ["storage", "gateway", "tabulator", "indexer", "validator"],
]) {
  test(`stages started one by one as ${order.join(", ")} serve a poll`, async () => {
    const [data, site] = [temporaryFolder(), new Site(await freePort())];
    const children = [];
    try {
      let created;
      for (const stage of order) {
        if (order.indexOf("gateway") < children.length) assert.equal((await site.api("GET", "/readyz")).status, 503);
        const child = spawn(binary, [stage, "--data", data, "--gateways", "1", "--listen", `127.0.0.1:${site.port}`]);
        children.push({ child, exited: once(child, "exit") });
        await sleep(60);
        if (stage !== "gateway") continue;
        await eventually(() => site.api("GET", "/healthz"));
        created = createPoll(site);
      }
      await site.ready();
      const [poll, socket] = [await created, await site.connect()];
      await socket.invokePublish("poll/vote", { poll: poll.id, choice: [0] });
      await (await watch(socket, `${poll.id}/tally`)).until(({ voters }) => voters === 1);
    } finally {
      site.disconnectAll();
      for (const { child } of children) child.kill("SIGKILL");
      await Promise.all(children.map(({ exited }) => exited));
      rmSync(data, { recursive: true });
    }
  });
}
