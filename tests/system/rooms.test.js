import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { serverFor } from "./fixtures.js";
import { eventually, startServer, subscribe, watch } from "./harness.js";
import { refused } from "./refusals.js";
import { createRoom, question } from "./rooms.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const get = (path, token) => server.ok("GET", path, undefined, token);
const vote = (poll, ballot, token) => server.ok("POST", `/api/polls/${poll}/votes`, ballot, token);
const idsOf = (node) => node.items.map((item) => item.id);

test("a join code forgives case, spaces and dashes, and stops working once replaced", async () => {
  const room = await createRoom(server);
  assert.equal(room.joinUrl, `${server.url}/j/${room.code}`);
  const [start, end] = [room.code.slice(0, 3), room.code.slice(3).toLowerCase()];
  for (const typed of [room.code, ` ${start} ${end} `, `${start}-${end}`, `${start}\u00a0${end}`]) {
    const { id, title } = await get(`/api/codes/${encodeURIComponent(typed)}`);
    assert.deepEqual({ id, title }, { id: room.id, title: "Lecture" });
  }
  const { code } = await room.call("POST", "/code");
  assert.equal((await get(`/api/codes/${code}`)).id, room.id);
  for (const wrong of [room.code, "AAAAAA", "B".repeat(100)]) await refused(get(`/api/codes/${wrong}`), "NotFound");
});

test("a room's id with more after it names nothing", async () => {
  const room = await createRoom(server);
  for (const below of ["/nicknames", "/answers.csv"])
    await refused(get(`${room.path}x${below}`, room.hostKey), "NotFound");
  await refused(get(`${room.path}x/standing`, await server.voter()), "NotFound");
});

test("a socket cannot look codes up, which would dodge the limit on guesses", async () => {
  const { code } = await createRoom(server);
  const socket = await server.connect();
  await refused(socket.invokePublish("poll/get", { node: "home", query: "_code", code }), "Forbidden");
});

test("phones follow the host from item to item", async () => {
  const room = await createRoom(server);
  const first = await room.add(question);
  const canvas = await room.add({ type: "canvas", title: "Paint", width: 8, height: 8 });
  const board = await room.add({ type: "board", title: "Questions", shown: true });
  const phone = await watch(await server.connect(), room.id);
  await phone.until(({ screen }) => screen === "join");
  assert.deepEqual(phone.fields.items, [{ id: board, type: "board", shown: true, round: 1 }]);

  await room.change({ current: first });
  await phone.until(({ current, screen }) => current === first && screen === "item");
  await room.change({ current: canvas, blank: true, order: [board, canvas, first] });
  await phone.until(({ current, blank }) => current === canvas && blank);
  assert.deepEqual(idsOf(phone.fields), [board, canvas, first]);
  await room.change({ hide: [canvas] });
  await phone.until(({ current, screen }) => current === undefined && screen === "join");
});

test("an unshown item leaves no trace on any route or channel, even in a public room", async () => {
  const socket = await server.connect();
  const open = await Promise.all(["poll/diff", "poll/put/validated"].map((name) => subscribe(socket, name)));
  const room = await createRoom(server, { public: true });
  const phone = await watch(socket, room.id);
  const secret = await room.add({ ...question, title: "The surprise" });
  const token = await server.voter();

  for (const path of [`polls/${secret}`, `nodes/${secret}/tally`, `me/${secret}`, `nodes/${room.id}/console`]) {
    await refused(get(`/api/${path}`, token), "NotFound");
  }
  await refused(vote(secret, { choice: [0] }, token), "NotFound");
  await refused(watch(socket, secret), "NotFound");
  await refused(room.add({ ...question, public: true }), "InvalidInput", /cannot be public/);
  assert.equal((await get(`/api/polls/${secret}`, room.hostKey)).title, "The surprise");

  await room.change({ title: "Last change" });
  for (const seen of [phone, open[0]]) await seen.until(() => JSON.stringify(seen.messages).includes("Last change"));
  const received = JSON.stringify([
    phone.messages,
    open.map((seen) => seen.messages),
    await get("/api/nodes/home/new"),
  ]);
  assert.doesNotMatch(received, new RegExp(`${secret}|surprise`));
});

test("hiding an item again stops its updates to those who were watching", async () => {
  const room = await createRoom(server);
  const poll = await room.add({ ...question, shown: true });
  const socket = await server.connect();
  const [item, phone] = [await watch(socket, poll), await watch(socket, room.id)];
  await room.change({ hide: [poll] });
  await room.edit(poll, { title: "Reworded in secret" });
  await room.change({ title: "Last change" });
  await phone.until(({ title }) => title === "Last change");
  assert.doesNotMatch(JSON.stringify(item.messages), /secret/);
});

test("a refused change names its cause and changes nothing", async () => {
  const [room, other] = [await createRoom(server), await createRoom(server)];
  const [first, second, foreign] = [await room.add(question), await room.add(question), await other.add(question)];
  const state = () => Promise.all([room.node(), room.node("/console", room.hostKey)]);
  const earlier = await state();
  await refused(room.change({ current: first, order: [second] }), "Conflict", /2 items/);
  await refused(room.change({ order: [first, first] }), "Conflict");
  await refused(room.change({ show: [first], current: foreign }), "NotFound", new RegExp(foreign));
  await refused(room.change({ current: 7 }), "InvalidInput", /current/);
  await refused(room.call("POST", "/rounds", { item: foreign }), "NotFound");
  await refused(room.add({ type: "room", title: "Inner" }), "InvalidInput", /type must be one of: .*poll/);
  await refused(room.add({ ...question, options: ["Only"] }), "InvalidInput", /options/);
  await refused(room.change({ title: "Mine" }, other.hostKey), "Forbidden");
  assert.deepEqual(await state(), earlier);
  await refused(get(`/api/polls/${first}`), "NotFound");
});

test("running again makes an empty, open round behind the last one", async () => {
  const room = await createRoom(server);
  const first = await room.add({ ...question, kind: "ranked", shown: true });
  const last = await room.add({ ...question, shown: true });
  const token = await server.voter();
  await vote(first, { choice: [1, 0] }, token);
  await room.edit(first, { closed: true });
  const { id: second } = await room.call("POST", "/rounds", { item: first });
  const { id: third } = await room.call("POST", "/rounds", { item: first });

  const { items, current } = await room.node();
  assert.equal(current, third);
  const rounds = items.map(({ id, round, previous }) => [id, round, previous]);
  assert.deepEqual(rounds, [
    [first, 1, undefined],
    [second, 2, first],
    [third, 3, second],
    [last, 1, undefined],
  ]);
  const { kind, closed, tally } = await get(`/api/polls/${third}`);
  assert.deepEqual([kind, closed, tally.voters], ["ranked", false, 0]);
  await vote(third, { choice: [2] }, token);

  await server.ok("DELETE", `/api/polls/${second}`, undefined, room.hostKey);
  assert.equal((await room.node()).items[1].previous, first);
});

test("a copy has its own key and code, and each item once, unshown and empty", async () => {
  const room = await createRoom(server, { approval: true });
  const poll = await room.add({ ...question, correct: [1], timerSeconds: 60, shown: true });
  await room.add({ type: "board", title: "Questions", approval: true, shown: true });
  await vote(poll, { choice: [0], room: room.id }, await server.voter());
  await room.call("POST", "/rounds", { item: poll });

  const copy = await room.call("POST", "/copies", { title: "Next year" });
  const fields = await get(`/api/rooms/${(await get(`/api/codes/${copy.code}`)).id}`);
  assert.deepEqual([fields.id, fields.title, fields.approval, fields.items], [copy.id, "Next year", true, []]);
  const [quiz, board, ...rest] = idsOf((await get(`/api/nodes/${copy.id}/console`, copy.hostKey)).fields);
  assert.deepEqual(rest, []);
  const { correct, room: owner, closesAt, tally } = await get(`/api/polls/${quiz}`, copy.hostKey);
  assert.deepEqual([correct, owner, closesAt, tally.voters], [[1], copy.id, undefined, 0]);
  assert.equal((await get(`/api/boards/${board}`, copy.hostKey)).approval, true);
  await refused(get(`/api/polls/${quiz}`, room.hostKey), "NotFound");
});

test("rotating the key shuts the old one out of the room, its items and their subscriptions", async () => {
  const room = await createRoom(server);
  const poll = await room.add({ ...question, results: "hidden", shown: true });
  const oldKey = room.hostKey;
  const socket = await server.connect();
  const stale = await Promise.all(
    [`${room.id}/console`, `${poll}/tally`].map((id) => watch(socket, id, { hostKey: oldKey })),
  );
  const phone = await watch(socket, room.id);
  const rotate = () =>
    server.api("POST", `${room.path}/keys/rotate`, { token: oldKey, headers: { "idempotency-key": "a" } });
  room.hostKey = (await rotate()).body.hostKey;
  assert.equal((await rotate()).body.hostKey, room.hostKey, "a lost answer can be fetched again");

  await refused(room.change({ blank: true }, oldKey), "Forbidden");
  await refused(room.edit(poll, { closed: true }, oldKey), "Forbidden");
  const secret = await room.add(question);
  await vote(poll, { choice: [2] }, await server.voter());
  await eventually(async () => (await get(`/api/polls/${poll}`, room.hostKey)).tally.counts[2] === 1);
  await room.change({ title: "Last change" });
  await phone.until(({ title }) => title === "Last change");
  assert.doesNotMatch(JSON.stringify(stale.map((seen) => seen.messages)), new RegExp(`${secret}|\\[0,0,1\\]`));
});

test("issued keys only moderate or only relay, until they are revoked", async () => {
  const room = await createRoom(server);
  const poll = await room.add({ ...question, shown: true });
  const words = await room.add({ type: "poll", kind: "words", title: "One word" });
  const moderator = await room.call("POST", "/keys", { role: "moderator", label: "Back row" });
  const relay = await room.call("POST", "/keys", { role: "relay" });
  const relayBallot = (key) => vote(poll, { choice: [0], voter: "chat:1" }, key);
  const hideWord = (key) => server.ok("PUT", `/api/polls/${words}/words`, { text: "rude", state: "hidden" }, key);

  await relayBallot(relay.key);
  await hideWord(moderator.key);
  await room.change({ blank: true }, moderator.key);
  assert.deepEqual(Object.keys(await room.node("/console", moderator.key)), ["items"]);
  await refused(relayBallot(moderator.key), "Forbidden");
  await refused(hideWord(relay.key), "NotFound");
  await refused(room.change({ blank: false }, relay.key), "Forbidden");
  for (const { key } of [moderator, relay]) {
    await refused(room.change({ blank: false, current: words }, key), "Forbidden");
    await refused(room.edit(poll, { closed: true }, key), "Forbidden");
    for (const route of ["/keys/rotate", "/copies", "/code"])
      await refused(room.call("POST", route, {}, key), "Forbidden");
  }

  await room.call("POST", "/keys/revoke", { serial: relay.serial });
  await refused(relayBallot(relay.key), "Forbidden");
  const { keys } = await room.node("/console", room.hostKey);
  assert.deepEqual(keys, [{ serial: moderator.serial, role: "moderator", label: "Back row" }]);
  assert.notEqual((await room.call("POST", "/keys", { role: "relay" })).key, relay.key);
});

test("deleting an item takes it off the screen, and deleting the room takes its items and code", async () => {
  const room = await createRoom(server);
  const items = [];
  for (const [route, item] of Object.entries({
    polls: question,
    boards: { type: "board" },
    canvases: { type: "canvas" },
  })) {
    const doomed = await room.add({ title: "Doomed", ...item });
    items.push(await room.add({ title: "Kept", ...item, shown: true }));
    await room.change({ current: doomed });
    await server.ok("DELETE", `/api/${route}/${doomed}`, undefined, room.hostKey);
  }
  const fields = await room.node();
  assert.deepEqual([idsOf(fields), fields.current, fields.screen], [items, undefined, "join"]);

  const watcher = await watch(await server.connect(), items[0]);
  await room.call("DELETE", "");
  await watcher.until(() => watcher.messages.at(-1)?.deleted);
  for (const id of [room.id, ...items]) await refused(get(`/api/nodes/${id}`), "NotFound");
  await refused(get(`/api/codes/${room.code}`), "NotFound");
});

test("a room holds 200 items and 50 keys, and says so", async () => {
  const room = await createRoom(server);
  const [first] = await Promise.all(Array.from({ length: 200 }, () => room.add(question)));
  await refused(room.add(question), "TooLarge", /200/);
  await refused(room.call("POST", "/rounds", { item: first }), "TooLarge", /200/);
  const issue = () => room.call("POST", "/keys", { role: "relay" });
  await Promise.all(Array.from({ length: 50 }, issue));
  await refused(issue(), "TooLarge", /50/);
});

test("--demo opens a room that says it is simulated, and its audience follows the host", async (t) => {
  const demo = await serverFor(t, { args: ["--demo"] });
  const [, id, hostKey] = await eventually(() => /(\w+)\/host#key=(\S+)/.exec(demo.log));
  const read = async (node) => (await demo.node(node, hostKey)).fields;
  assert.equal((await read(id)).simulated, true);
  for (const item of (await read(`${id}/console`)).items) {
    await demo.ok("PATCH", `/api/rooms/${id}`, { current: item.id }, hostKey);
    if (item.type === "poll") await eventually(async () => (await read(`${item.id}/tally`)).voters > 0);
    if (item.type === "board") await eventually(async () => (await read(`${item.id}/tally`)).posts > 0);
  }
});
