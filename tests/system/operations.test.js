import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { operate, tokenOf } from "./accounts.js";
import { Crowd, gather } from "./crowd.js";
import { scratch, serverFor } from "./fixtures.js";
import { eventually, freePort, from, plenum, sleep, stages, subscribe, upArguments, watch } from "./harness.js";
import { scrape } from "./metrics.js";
import { assertVoters, createPoll, lunch } from "./polls.js";

const path = scratch();
// Node 18's recursive readdir takes a socket for a folder.
const filesIn = (folder) =>
  readdirSync(folder)
    .map((name) => join(folder, name))
    .flatMap((file) => [file, ...(statSync(file).isDirectory() ? filesIn(file) : [])]);

async function backUp(server, name) {
  await operate(server, "backup", path(name));
  return path(name);
}

describe("settings", () => {
  test("a flag overrides the environment, which overrides a config file saved in any way", async (t) => {
    const lines = [
      "\uFEFF# Réglages",
      "",
      '  public-url\t=  "https://example.org/café/"  # the proxy',
      "creators = accounts\u00A0",
      "trusted-proxies = 10.0.0.0/8 , 127.0.0.1",
      "address-voters = 1/1h",
      `data=${path("overridden")}`,
      "gateways = 1",
    ];
    writeFileSync(path("saved.conf"), lines.join("\r\n"));
    const env = { PLENUM_CONFIG: path("saved.conf"), PLENUM_ADDRESS_VOTERS: "2/1h", PLENUM_DATA: path("overridden") };
    const server = await serverFor(t, { env });
    assert.ok(!existsSync(path("overridden")));
    const facts = await server.ok("GET", "/api/server");
    assert.deepEqual([facts.url, facts.anyoneCreates], ["https://example.org/café/", false]);
    const join = async (address) => (await server.api("POST", "/api/voters", { headers: from(address) })).status;
    const viaTwoProxies = "192.0.2.1, 10.1.1.1";
    assert.deepEqual([await join(viaTwoProxies), await join("192.0.2.1"), await join(viaTwoProxies)], [201, 201, 429]);
  });

  const mistakes = [
    ["lisen = 127.0.0.1:80", /no setting is called "lisen"/],
    ["listen = 127.0.0.1", /IP address and a port/],
    ["gateways = many", /gateways.*many/],
    ["gateways =", /gateways/],
    ["address-items = 5", /"5" is not a rate like 300\/10m/],
    ["storage-bytes = 10 gigs", /not a size/],
    ["retention = 30", /not a time like 90d/],
    ["trusted-proxies = 10.0.0.0/8, proxy", /"proxy" is no IP address/],
    ["creators = anyone", /set on line 1 too/],
    ["[server]", /expected name = value/],
    ['data = "/srv', /never closed/],
    [Buffer.from("data = /srv/café", "latin1"), /not UTF-8/],
  ];
  for (const [line, words] of mistakes) {
    test(`the config line '${line}' is refused by its number, and nothing is made`, async () => {
      writeFileSync(path("bad.conf"), Buffer.concat([Buffer.from("creators = accounts\r\n\r\n"), Buffer.from(line)]));
      const result = await plenum(["up", "--data", path("unmade"), "--config", path("bad.conf")], { timeout: 10_000 });
      assert.equal(result.status, 1);
      assert.match(result.stderr, /bad\.conf, line 3: /);
      assert.match(result.stderr, words);
      assert.ok(!existsSync(path("unmade")));
    });
  }

  test("a request body with a byte-order mark, CRLF and stray spaces reads as a clean one", async (t) => {
    const server = await serverFor(t);
    const saved = '\uFEFF\r\n{\r\n "title" : " Cafe\u0301? ",\r\n\r\n "options": ["Thé ", "Eau"]\r\n}\r\n\r\n';
    const { title, options } = await server.ok(
      "GET",
      `/api/polls/${(await server.ok("POST", "/api/polls", saved)).id}`,
    );
    assert.deepEqual([title, options], ["Café?", ["Thé", "Eau"]]);
    await assert.rejects(server.ok("POST", "/api/polls", Buffer.from(saved, "utf16le")), {
      name: "InvalidInput",
      message: /UTF-8/,
    });
  });
});

describe("backups", { concurrency: true }, () => {
  test("a backup taken under load holds every ballot acknowledged before it, and passes its audit", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const crowd = new Crowd(await gather(server, 50), poll, { pauseMs: 5 });
    await crowd.progress(500);
    const before = [...crowd.receipts];
    const data = await backUp(server, "busy");
    await crowd.finishAndCheck(server);

    const copy = await serverFor(t, { data });
    await copy.ok("PATCH", `/api/polls/${poll.id}`, { closed: true }, poll.hostKey);
    await eventually(async () => (await copy.ok("GET", `/api/polls/${poll.id}`)).tally.final);
    const audit = await copy.ok("GET", `/api/polls/${poll.id}/audit`);
    const log = audit.split("\n").slice(1);
    for (const { index, voter } of before) assert.equal(JSON.parse(log[index]).voter, voter);
    writeFileSync(path("audit"), audit);
    assert.equal(
      (await plenum(["verify", path("audit"), "--key", (await server.ok("GET", "/api/server")).key])).status,
      0,
    );
  });

  test("after a restore, connected clients drop their stale count, and no old position is resumed", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const socket = await server.connect();
    const tally = await watch(socket, `${poll.id}/tally`);
    await poll.relay(socket, 3);
    const data = await backUp(server, "early");
    await poll.relay(socket, 7);
    await tally.until((fields) => fields.voters === 7);
    const lostSeq = tally.messages.at(-1).seq;
    await server.halt();

    const restored = await serverFor(t, { data, port: server.port });
    await tally.until((fields) => fields.voters === 3);
    assert.ok(tally.messages.at(-1).seq > lostSeq && Number.isSafeInteger(tally.messages.at(-1).seq));
    for (const since of [1, lostSeq])
      await assert.rejects(subscribe(await restored.connect(), "poll/diff", { since }), { name: "Gone" });
    await poll.relay(socket, 4);
    await tally.until((fields) => fields.voters === 4);

    const seqOf = async (site) => (await site.node(poll.id)).seq;
    const seq = await seqOf(restored);
    await restored.restart();
    await subscribe(await restored.connect(), "poll/diff", { since: seq });
    const again = await serverFor(t, { data: await backUp(server, "stopped") });
    assert.ok((await seqOf(again)) > seq, "a later restore passes an earlier one");
    await assertVoters(again, poll, 7);
  });

  test("a backup overwrites nothing, and one that was cut short is not served", async (t) => {
    const server = await serverFor(t);
    mkdirSync(path("taken"));
    writeFileSync(path("taken/notes"), "mine");
    assert.match((await plenum(["backup", "--data", server.data, path("taken")])).stderr, /exists already/);
    assert.deepEqual(readdirSync(path("taken")), ["notes"]);
    assert.match(
      (await plenum(["backup", "--data", path("typo"), path("copy")])).stderr,
      /is not a Plenum data folder/,
    );
    assert.ok(!existsSync(path("typo")) && !existsSync(path("copy")));
    writeFileSync(join(await backUp(server, "cut"), "format"), "unfinished");
    assert.match((await plenum(upArguments(path("cut"), await freePort()))).stderr, /cut short/);
  });
});

describe("items", { concurrency: true }, () => {
  test("the operator lists items, recovers a host link and deletes an item with its content", async (t) => {
    const server = await serverFor(t);
    const item = (...words) =>
      plenum(["item", ...words, "--data", server.data], { env: { PLENUM_PUBLIC_URL: "https://example.org/live" } });
    const poll = await createPoll(server, { title: "Unwanted words" });
    await poll.relay(await server.connect(), 5);
    const room = await server.ok("POST", "/api/rooms", { title: "Talk" });
    const inner = await server.ok("POST", `/api/rooms/${room.id}/items`, { type: "poll", ...lunch }, room.hostKey);
    const { hostKey } = await server.ok("POST", `/api/rooms/${room.id}/keys/rotate`, undefined, room.hostKey);

    const rows = JSON.parse((await item("list")).stdout);
    assert.deepEqual(
      rows.map((row) => [row.id, row.type, row.entries, row.room, row.title]).sort(),
      [
        [poll.id, "poll", 5, null, "Unwanted words"],
        [inner.id, "poll", 0, room.id, "Lunch?"],
        [room.id, "room", 0, null, "Talk"],
      ].sort(),
    );
    assert.ok(rows.every((row) => row.changedAt > row.createdAt));
    assert.equal(
      (await item("host-link", inner.id)).stdout,
      `https://example.org/live/${room.id}/host#key=${hostKey}\n`,
    );

    const stored = async (name) => readFileSync(join(await backUp(server, name), "store/data.mdb"));
    assert.ok((await stored("before")).includes("Unwanted words"));
    assert.equal((await item("delete", poll.id)).status, 0);
    assert.equal((await server.api("GET", `/api/polls/${poll.id}`)).status, 404);
    assert.ok(!(await stored("after")).includes("Unwanted words"));
    for (const command of ["delete", "host-link"]) {
      for (const id of [poll.id, "home"]) assert.match((await item(command, id)).stderr, /Nothing has the id/);
    }
    await server.halt();
    assert.match((await item("list")).stdout, /Talk/);
    assert.match((await item("delete", room.id)).stderr, /No server answered/);
  });

  test("deleting reaches an item's diffs among many others, from before and after a restart", async (t) => {
    const server = await serverFor(t);
    const other = await createPoll(server, { title: "Worth keeping" });
    const doomed = [
      await createPoll(server, { title: "Regretted" }),
      await createPoll(server, { title: "Regretted", public: true }),
    ];
    const socket = await server.connect();
    for (const round of [1, 2, 3]) {
      await other.relay(socket, 4000, () => ({ choice: [round % 3] }));
      for (const poll of doomed) await poll.edit({ title: `Regretted ${round}` });
      await eventually(async () => (await server.node("home/new")).fields.items[0].title === `Regretted ${round}`);
      if (round === 1) await server.kill("storage");
    }
    await other.relay(socket, 4000, () => ({ choice: [1] }));
    await createPoll(server, { public: true });
    for (const poll of doomed) assert.equal((await poll.host("DELETE", "")).status, 200);
    await eventually(async () => (await server.node("home/active")).fields.ids.length === 1);
    const stored = readFileSync(join(await backUp(server, "blanked"), "store/data.mdb"));
    assert.deepEqual([stored.includes("Regretted"), stored.includes("Worth keeping")], [false, true]);
  });

  test("retention deletes what no one has changed, and keeps a room whose item is in use", async (t) => {
    const server = await serverFor(t, { args: ["--retention", "3s"] });
    const room = await server.ok("POST", "/api/rooms", { title: "Talk" });
    const add = () => server.ok("POST", `/api/rooms/${room.id}/items`, { type: "poll", ...lunch }, room.hostKey);
    const [used, unused] = [await add(), await add()];
    const idle = await Promise.all(Array.from({ length: 150 }, () => createPoll(server, { title: "Long forgotten" })));
    idle.push(await server.ok("POST", "/api/boards", { title: "Long forgotten" }));
    const exists = async ({ id }) =>
      (await server.api("GET", `/api/nodes/${id}`, { token: room.hostKey })).status !== 404;
    let edits = 0;
    await eventually(async () => {
      await server.ok("PATCH", `/api/polls/${used.id}`, { title: `Edit ${++edits}` }, room.hostKey);
      await sleep(200);
      return (await scrape(server)).sum("expired_items_total") === idle.length;
    });
    assert.deepEqual(await Promise.all([idle[0], idle.at(-1), room, unused].map(exists)), [false, false, true, true]);
    assert.ok(!readFileSync(join(await backUp(server, "retained"), "store/data.mdb")).includes("Long forgotten"));
    await eventually(async () => !(await exists(room)) && !(await exists(used)));
  });
});

test("/metrics has every stage and every gateway, for admins only", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "2"] });
  const poll = await eventually(() => createPoll(server));
  await poll.relay(await server.connect(), 100);
  await server.api("GET", "/api/polls/p000000000000000");
  const { matching, sum, samples } = await eventually(async () => {
    const page = await scrape(server);
    const counted = ["write_seconds_count", "checked_requests_total"].every((name) => page.sum(name) > 100);
    const whole = page.matching("memory_bytes").length === 6 && page.sum("derived_nodes_total", "tabulator") > 0;
    return (
      counted && whole && page.sum("refusals_total", "NotFound") === 1 && page.sum("commit_seconds_count") > 0 && page
    );
  });
  for (const stage of stages) assert.ok(sum("memory_bytes", `stage="${stage}"`) > 100_000, stage);
  assert.equal(sum("write_seconds_bucket", "+Inf"), sum("write_seconds_count"));
  assert.equal(matching("queue_bytes").length, 4);
  assert.equal(matching("lag_diffs").length, 2);
  assert.equal(new Set(samples.map((line) => line.split("} ")[0])).size, samples.length, "no series comes twice");

  const outside = async (token) => (await server.api("GET", "/metrics", { token, headers: from("192.0.2.1") })).status;
  const admin = await tokenOf(server, "admin");
  assert.deepEqual(
    await Promise.all([undefined, await server.voter(), poll.hostKey, admin].map(outside)),
    [401, 403, 403, 200],
  );
});

test("data and backups are for their owner only, and logs hold no token, key or ballot", async (t) => {
  const server = await serverFor(t);
  const poll = await createPoll(server, { kind: "words", options: [] });
  const token = await server.voter();
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { text: "confidential" }, token);
  await server.api("POST", `/api/polls/${poll.id}/votes`, { body: '{"text": "confidential', token: `${token}x` });
  await server.api("PATCH", `/api/polls/${poll.id}`, { body: { confidential: 1 }, token: poll.hostKey });
  await server.kill("storage");
  await eventually(() => server.log.includes("stage died"));
  for (const folder of [server.data, await backUp(server, "private")]) {
    for (const file of [folder, ...filesIn(folder)]) assert.equal(statSync(file).mode & 0o077, 0, file);
  }
  const secret = readFileSync(join(server.data, "keys/secret"), "utf8").trim();
  for (const text of [token, poll.hostKey, secret, "confidential"]) assert.ok(!server.log.includes(text), text);
  assert.match(server.log, /^time=\S+ level=warning stage=up event="stage died" name="storage"/m);
});
