// Readers that come, go, stall and resume while others write hard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { addAccount, tokenOf } from "./accounts.js";
import { createCanvas, hexColor } from "./canvases.js";
import { plainSocket, watchEvents } from "./clients.js";
import { eventually, sleep, stages, startServer, subscribe } from "./harness.js";
import { sumOfDiffs, sumOfNode } from "./messages.js";
import { range, seed, seededRandom } from "./numbers.js";
import { createPoll } from "./polls.js";

let server, admin;
before(async () => {
  server = await startServer({ args: ["--gateways", "2"] });
  admin = await tokenOf(server, "admin");
});
after(() => server.stop());

const below = seededRandom(seed);

const painting = (canvas, place, color) => ({
  method: "POST",
  path: `/api/canvases/${canvas.id}/pixels`,
  body: { x: place % 1000, y: Math.floor(place / 1000), color },
});

/** Follows a channel on one socket after another, dropping each at random and going on from the last seq. */
async function roam(channel, token, since, churn) {
  const seen = [];
  for (;;) {
    const socket = await server.connect({ token });
    const data = { since: seen.at(-1)?.seq ?? since };
    (async () => {
      for await (const message of socket.subscribe(channel, { data })) {
        seen.push(message);
        data.since = message.seq;
      }
    })();
    if (!churn.on) return seen;
    await sleep(below(300));
    socket.disconnect();
    socket.killAllChannels();
    await sleep(below(100));
  }
}

test(`readers that join, drop and resume at random while stages die all end equal to storage (SEED=${seed})`, async () => {
  const [poll, canvas] = [
    await createPoll(server, { public: true }),
    await createCanvas(server, { cooldownSeconds: 0 }),
  ];
  const [tally, pixels] = [`${poll.id}/tally`, `${canvas.id}/pixels`];
  const since = (await server.node(poll.id)).seq;
  const churn = { on: true };
  const painted = {};
  const writers = range(4).map(async (writer) => {
    const socket = await server.connect({ token: admin, ackTimeout: 2000 });
    const insist = (channel, message) => eventually(() => socket.invokePublish(channel, message));
    for (let turn = 0; churn.on; ++turn) {
      const writes = range(25).flatMap((slot) => {
        const [place, msgId] = [writer * 1000 + slot * 40 + below(40), `${writer}-${turn}-${slot}`];
        painted[place] = hexColor(below(1 << 24));
        return [
          insist("poll/put", { ...painting(canvas, place, painted[place]), msgId }),
          insist("poll/vote", { poll: poll.id, voter: `v${below(2000)}`, choice: [below(2)], msgId: `v${msgId}` }),
        ];
      });
      await Promise.all(writes);
    }
  });
  const readers = Promise.all(
    range(3).map(() =>
      Promise.all([
        roam("poll/diff", admin, since, churn),
        roam("poll/diff", undefined, since, churn),
        roam(`poll/nodes/${tally}`, undefined, undefined, churn),
        roam(`poll/nodes/${pixels}`, undefined, since, churn),
      ]),
    ),
  );
  const steady = await subscribe(await server.connect({ token: admin }), `poll/nodes/${tally}`);
  for (const stage of stages) {
    await server.kill(stage);
    await sleep(500);
  }
  await sleep(500);
  churn.on = false;
  await Promise.all(writers);
  await poll.edit({ closed: true });
  const stored = await eventually(async () => {
    const { fields } = await server.node(tally);
    return fields.final && fields;
  });

  await steady.until(({ final }) => final);
  assert.deepEqual(steady.fields, stored);
  for (const [granted, anyone, counts, picture] of await readers) {
    await eventually(() => [granted, anyone].every((diffs) => sumOfDiffs(diffs)[tally].final));
    assert.deepEqual(
      granted.map(({ seq }) => seq - since - 1),
      range(granted.length),
    );
    assert.deepEqual(sumOfDiffs(granted)[pixels], painted);
    const ballots = anyone.flatMap(({ nodes }) => Object.keys(nodes).filter((id) => id.includes("/ballots/")));
    assert.deepEqual(
      ballots,
      range(stored.size).map((index) => `${poll.id}/ballots/${index}`),
    );
    await eventually(() => sumOfNode(counts).final);
    assert.deepEqual(sumOfNode(counts), stored);
    await eventually(() => !assert.deepEqual(sumOfNode(picture), painted));
    for (const messages of [counts, picture])
      assert.ok(messages.every(({ seq }, at) => !at || seq >= messages[at - 1].seq));
  }
  server.disconnectAll();
});

const gatewayBytes = () =>
  server
    .pidsOf("gateway")
    .reduce((sum, pid) => sum + 1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1], 0);

test("readers that stop reading hold little memory and no one else up, and then catch up", async () => {
  await server.ready();
  const [poll, canvas] = [
    await createPoll(server, { public: true }),
    await createCanvas(server, { cooldownSeconds: 0 }),
  ];
  const pixels = `${canvas.id}/pixels`;
  const since = (await server.node(poll.id)).seq;
  const follow = async () => {
    const socket = await plainSocket(server);
    await Promise.all([socket.subscribe("poll/diff", { since }), socket.subscribe(`poll/nodes/${pixels}`, { since })]);
    return socket;
  };
  const [prompt, ...stalled] = await Promise.all(range(31).map(follow));
  const stream = await watchEvents(server, [pixels], { query: `&since=${since}` });
  stream.response.pause();
  for (const socket of stalled) socket.ws.pause();

  const writer = await plainSocket(server, { token: admin });
  let received = 0;
  prompt.ws.on("message", (bytes) => (received += bytes.length));
  const memoryBefore = gatewayBytes();
  for (const round of range(30)) {
    const write = (number) =>
      number % 5 === 0
        ? writer.publish("poll/put", painting(canvas, number, "#00FF00"))
        : writer.publish("poll/vote", { poll: poll.id, voter: `v${number}`, choice: [0] });
    await Promise.all(range(2500).map((slot) => write(round * 2500 + slot)));
  }
  const hasAll = (socket) =>
    Object.keys(sumOfNode(socket.messagesOn(`poll/nodes/${pixels}`))).length === 15_000 &&
    socket.messagesOn("poll/diff").some(({ nodes }) => nodes[`${poll.id}/ballots/59999`]);
  await eventually(() => hasAll(prompt));
  const growth = gatewayBytes() - memoryBefore;
  assert.ok(growth < (received * stalled.length) / 3, `${growth} bytes held, of ${received} for each reader`);

  stalled[0].ws.resume();
  stream.response.resume();
  await eventually(() => hasAll(stalled[0]) && Object.keys(stream.fieldsOf(pixels)).length === 15_000);
  const seqsOf = (socket) => socket.messagesOn("poll/diff").map(({ seq }) => seq);
  await eventually(() => !assert.deepEqual(seqsOf(stalled[0]), seqsOf(prompt)));
  server.disconnectAll();
});

test("a listener too far behind on events, which can't be merged, is closed with a code that reconnects", async () => {
  const token = await addAccount(server, "chatty", "--subscribe", "news", "--publish", "news");
  const [stalled, writer] = [await plainSocket(server, { token }), await plainSocket(server, { token })];
  await stalled.subscribe("news");
  await writer.subscribe("news");
  await eventually(async () => (await writer.publish("news", "hello"), stalled.messagesOn("news").length > 0));
  stalled.ws.pause();
  for (const number of range(100)) await writer.publish("news", { number, text: "x".repeat(200_000) });
  await eventually(() => writer.messagesOn("news").at(-1).number === 99);
  stalled.ws.resume();
  assert.equal(await stalled.closed, 4000);
});
