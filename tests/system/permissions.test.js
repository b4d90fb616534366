// Who may do what on which channel, on a socket and on the bus.
import { encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { addAccount, operate, tokenOf } from "./accounts.js";
import { busWorker, plainSocket, watchEvents } from "./clients.js";
import { eventually, freePort, startServer } from "./harness.js";
import { createPoll, lunch } from "./polls.js";
import { outcomeOf } from "./refusals.js";

let server, endpoint;
const grants = {
  bare: [],
  narrow: ["--subscribe", "poll/vote/validated,news", "--publish", "news"],
  wide: ["--subscribe", "*", "--publish", "*"],
};
before(async () => {
  endpoint = `tcp://127.0.0.1:${await freePort()}`;
  server = await startServer({ args: ["--gateways", "1", "--bus-listen", endpoint] });
  for (const [name, words] of Object.entries(grants)) await addAccount(server, name, ...words);
});
after(() => server.stop());

const everyone = "voter bare narrow wide admin";
const ways = {
  socket: async (role) => plainSocket(server, { token: role === "voter" ? undefined : await tokenOf(server, role) }),
  bus: (role) => busWorker(server, role).linked(),
};

// A row is: the channel, who may subscribe, who may publish, who of the subscribers learn of an unlisted poll's ballot,
// and a message to publish.
function tableFor({ id }) {
  const tally = { voters: 99, counts: [99, 0] };
  const ballot = { poll: id, choice: [0] };
  const creation = { method: "POST", path: "/api/polls", body: lunch };
  return [
    ["poll/vote", "admin", everyone, "admin", ballot],
    ["poll/put", "admin", everyone, "admin", creation],
    ["poll/get", "admin", everyone, "admin", { node: id }],
    ["poll/vote/validated", everyone, "", "narrow wide admin", ballot],
    ["poll/put/validated", everyone, "", "wide admin", creation],
    ["poll/get/validated", everyone, "", "wide admin", { node: id }],
    ["poll/diff", everyone, "", "wide admin", { seq: 1e6, nodes: { [`${id}/tally`]: tally } }],
    [`poll/nodes/${id}/tally`, everyone, "", "wide admin", { id: `${id}/tally`, fields: tally }],
    ["poll/@a", everyone, "", "", { index: 99 }],
    [`poll/presence/${id}`, everyone, everyone, "", {}],
    ["poll/other", "", "", "", {}],
    ["news", "narrow wide admin", "narrow wide admin", "", {}],
    ["newsletter", "wide admin", "wide admin", "", {}],
  ];
}

for (const [way, open] of Object.entries(ways)) {
  for (const role of everyone.split(" ").filter((name) => way === "socket" || name !== "voter")) {
    test(`the table of channels holds for ${role} on the ${way}`, async () => {
      const poll = await createPoll(server, { results: "hidden" });
      const client = await open(role);
      const has = (roles) => roles.split(" ").includes(role);
      const expected = (roles) => (has(roles) ? "ok" : "Forbidden");
      const table = tableFor(poll);
      for (const [channel, subscribers] of table) {
        assert.equal(await outcomeOf(client.subscribe(channel)), expected(subscribers), `subscribe ${channel}`);
      }
      for (const [channel, , publishers, , message] of table) {
        assert.equal(await outcomeOf(client.publish(channel, message)), expected(publishers), `publish ${channel}`);
      }
      const get = (message) => outcomeOf(client.publish("poll/get", message));
      assert.equal(await get({ query: "items" }), expected("wide admin"));
      assert.equal(await get({ node: poll.id, query: "entries" }), expected("wide admin"));
      for (const query of ["#watch", "#log"]) assert.equal(await get({ node: poll.id, query }), "Forbidden");
      assert.equal(await get({ query: "#diffs", since: 0, granted: true }), "Forbidden");
      assert.equal(await outcomeOf(client.call("#status")), expected("admin"));
      const put = (method, path, body) => outcomeOf(client.publish("poll/put", { method, path, body }));
      assert.equal(await put("PATCH", `/api/polls/${poll.id}`, { newVoters: true }), expected("admin"));
      assert.equal(await put("PUT", "/api/derived", { nodes: "x", signature: "x" }), "Forbidden");

      await poll.edit({ closed: true });
      await eventually(async () => (await server.node(`${poll.id}/tally`, poll.hostKey)).fields.final);
      const last = await createPoll(server, { public: true });
      await eventually(() => JSON.stringify(client.messagesOn("poll/diff")).includes(last.id));
      for (const [channel, , , learners] of table) {
        const sign = channel.startsWith("poll/nodes/") ? '"counts":[1,0,0]' : poll.id;
        const learnt = () => JSON.stringify(client.messagesOn(channel)).includes(sign);
        if (has(learners)) await eventually(learnt);
        else assert.ok(!learnt(), `learns from ${channel}`);
      }
      assert.ok(!JSON.stringify(client.packets).includes(poll.hostKey));
      client.disconnect();
    });
  }
}

test("the tabulator's account is no admin, and can't write a tally without its signature", async () => {
  const poll = await createPoll(server);
  const socket = await ways.socket("tabulator");
  const put = (method, path, body) => outcomeOf(socket.publish("poll/put", { method, path, body }));
  assert.equal(await put("DELETE", `/api/polls/${poll.id}`), "Forbidden");
  assert.equal(await put("PUT", "/api/derived", { nodes: "x", signature: "x".repeat(64) }), "Forbidden");
  assert.equal(await outcomeOf(socket.subscribe("poll/vote")), "Forbidden");
});

test("not even an admin on the bus can pass for a stage", async () => {
  const poll = await createPoll(server);
  const [watcher, forger] = [await plainSocket(server), await ways.bus("admin")];
  const channel = `poll/nodes/${poll.id}`;
  await watcher.subscribe(channel);
  const seq = (await server.node(poll.id)).seq + 1;
  const change = [poll.id, 0, [["", { title: "Forged" }, 0, 0]], 0, new Uint8Array(), 0];
  const refusals = () => server.log.split("bus message refused").length - 1;
  const before = refusals();
  forger.sendFrames("c", encode([seq, 0, [[seq, 0, [change]]], []]), "");
  forger.sendFrames("v", encode([0, 0, []]), Buffer.alloc(80));
  forger.sendFrames("g", encode([1, 0, true, false, []]));
  forger.sendFrames("a", encode([1, {}]));
  await eventually(() => refusals() === before + 4);
  await poll.edit({ title: "Real" });
  await eventually(() => watcher.messagesOn(channel).length > 1);
  assert.deepEqual(
    watcher.messagesOn(channel).map(({ fields }) => fields.title),
    ["Lunch?", "Real"],
  );
});

test("an independent client works over TCP with CURVE, and is told what is wrong with a bad message", async () => {
  const poll = await createPoll(server);
  const worker = await busWorker(server, "wide", { endpoint }).linked();
  await worker.subscribe("poll/diff");
  const receipt = await worker.publish("poll/vote", { poll: poll.id, choice: [1] });
  const ballotIn = ({ nodes }) => nodes[`${poll.id}/ballots/0`];
  assert.equal(ballotIn(await eventually(() => worker.messagesOn("poll/diff").find(ballotIn))).voter, receipt.voter);

  worker.sendFrames([0xdd, 0xff, 0xff, 0xff, 0xff]);
  await eventually(() => worker.packets.some(({ event }) => event === "#error"));
  const cutOff = (packet) =>
    worker.sendFrames(Buffer.from(encode(packet)).map((byte) => (byte === 0x7e ? 0xf0 : byte)));
  await assert.rejects(worker.call("#publish", { channel: "news", data: "~" }, cutOff), { message: /UTF-8/ });
});

test("a key that the server does not know gets nowhere on the bus", async () => {
  await addAccount(server, "former", "--admin");
  const keyFile = `${server.data}/former.key`;
  copyFileSync(`${server.data}/keys/former.key`, keyFile);
  await operate(server, "account", "revoke", "former");
  writeFileSync(keyFile, JSON.stringify({ ...JSON.parse(readFileSync(keyFile)), name: "admin" }));
  for (const options of [{ keyFile }, { keyFile, endpoint }]) {
    const logged = server.log.length;
    const worker = busWorker(server, "admin", options);
    await eventually(() => server.log.includes("sign-in refused", logged));
    assert.deepEqual(worker.packets, []);
    worker.disconnect();
  }
});

test("a revoked account is cut off on a socket, a stream and the bus, and its name does not revive it", async () => {
  const poll = await createPoll(server);
  const token = await addAccount(server, "temp", "--subscribe", "poll/*");
  const [socket, worker, witness] = [await ways.socket("temp"), await ways.bus("temp"), await ways.bus("wide")];
  const stream = await watchEvents(server, [poll.id], { token });
  for (const client of [socket, worker, witness]) await client.subscribe("poll/diff");
  await operate(server, "account", "revoke", "temp");
  assert.equal(await socket.closed, 4000);
  await eventually(() => stream.response.destroyed);

  await addAccount(server, "temp", "--subscribe", "poll/*");
  assert.equal((await server.api("GET", `/api/nodes/${poll.id}`, { token })).status, 401);
  worker.send({ event: "#publish", data: { channel: "poll/vote", data: { poll: poll.id, choice: [0] } }, cid: 99 });
  await poll.edit({ title: "After" });
  await poll.edit({ closed: true });
  await eventually(() => JSON.stringify(witness.packets).includes('"final":true'));
  assert.doesNotMatch(JSON.stringify(worker.packets), /After|"rid":99/);
  assert.equal((await server.node(`${poll.id}/tally`)).fields.voters, 0);
});

test("signing out on a socket takes the account's rights from its subscriptions", async () => {
  const socket = await ways.socket("admin");
  const poll = await createPoll(server, { results: "hidden" });
  const tally = `poll/nodes/${poll.id}/tally`;
  for (const channel of ["poll/vote", "poll/diff", "poll/vote/validated", tally]) await socket.subscribe(channel);
  await socket.call("#authenticate", await server.voter());
  await eventually(() =>
    socket.packets.some(({ event, data }) => event === "#kickOut" && data.channel === "poll/vote"),
  );
  socket.packets.length = 0;
  await socket.publish("poll/vote", { poll: poll.id, choice: [0] });
  await eventually(() => socket.messagesOn(tally).at(-1).fields.voters === 1);
  await createPoll(server, { public: true });
  await eventually(() => socket.messagesOn("poll/diff").length > 0);
  assert.doesNotMatch(JSON.stringify(socket.packets), /"choice"|"counts":\[1/);
});
