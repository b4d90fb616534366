import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually, from, sleep, startServer } from "./harness.js";
import { createPoll } from "./polls.js";
import { assertRefused } from "./refusals.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

async function invitePoll(count, settings) {
  const poll = await createPoll(server, { voting: "invite", ...settings });
  const issued = await poll.host("POST", "/invites", { count });
  assert.equal(issued.status, 201);
  return [poll, issued.body.invites];
}

test("an address binds to its first voter, who may still change their ballot", async () => {
  const poll = await createPoll(server, { voting: "address" });
  const [ann, bob] = await server.voters(2);
  assert.equal((await poll.vote(ann, { choice: [0] }, from("192.0.2.1"))).status, 200);
  for (const option of [0, 1]) assertRefused(await poll.vote(bob, { choice: [option] }, from("192.0.2.1")), "Conflict");
  assert.equal((await poll.vote(ann, { choice: [2] }, from("192.0.2.1"))).status, 200);
  assert.equal((await poll.vote(bob, { choice: [1] }, from("192.0.2.2"))).status, 200);
  assert.deepEqual((await poll.counted(3)).counts, [0, 1, 1]);
});

test("600 voters behind one address all count by default", async () => {
  const poll = await createPoll(server);
  const headers = from("192.0.2.60");
  await Promise.all(
    Array.from({ length: 20 }, async () => {
      for (let turn = 0; turn < 30; turn++) {
        const { token } = (await server.api("POST", "/api/voters", { headers })).body;
        assert.equal((await poll.vote(token, { choice: [0] }, headers)).status, 200);
      }
    }),
  );
  assert.equal((await poll.counted(600)).voters, 600);
});

test("a host can cap the voters from one address, and shut out new identities", async () => {
  const poll = await createPoll(server, { maxVotersPerAddress: 2 });
  const [ann, bob, cat] = await server.voters(3);
  for (const token of [ann, bob]) await poll.vote(token, { choice: [0] }, from("192.0.2.1"));
  assertRefused(await poll.vote(cat, { choice: [0] }, from("192.0.2.1")), "Forbidden", /2 voters/);
  assert.equal((await poll.vote(ann, { choice: [1] }, from("192.0.2.1"))).status, 200);
  await poll.edit({ newVoters: false, maxVotersPerAddress: null });
  await sleep(5);
  const late = await server.voter();
  assertRefused(await poll.vote(late, { choice: [0] }), "Forbidden", /new voters/);
  assert.equal((await poll.vote(cat, { choice: [0] }, from("192.0.2.1"))).status, 200);
  await poll.edit({ newVoters: true });
  assert.equal((await poll.vote(late, { choice: [0] })).status, 200);
});

test("an invite is spent only by an accepted ballot, and binds to its voter", async () => {
  const [poll, [first, second]] = await invitePoll(2);
  const [, [foreign]] = await invitePoll(1);
  const [ann, bob] = await server.voters(2);
  const { changeable, results } = (await poll.get()).body;
  assert.deepEqual({ changeable, results }, { changeable: false, results: "afterClose" });
  await server.api("GET", `/${poll.id}?invite=${first}`);
  assertRefused(await poll.vote(bob, { choice: [9], invite: first }), "InvalidInput");
  for (const invite of [undefined, foreign, "nonsense"])
    assertRefused(await poll.vote(ann, { choice: [0], invite }), "Forbidden", /invite/);
  assertRefused(await poll.vote(poll.hostKey, { choice: [0], invite: first, voter: "x" }), "Forbidden", /relayed/);

  const receipt = (await poll.vote(ann, { choice: [0], invite: first.toLowerCase().replaceAll("-", " ") })).body;
  assert.deepEqual((await poll.vote(ann, { choice: [0], invite: first })).body, receipt);
  assertRefused(await poll.vote(ann, { choice: [1], invite: first }), "Conflict");
  const refusals = [
    await poll.vote(bob, { choice: [0], invite: first }),
    await poll.vote(bob, { choice: [1], invite: first }),
  ];
  assertRefused(refusals[0], "Conflict");
  assert.deepEqual(refusals[0].body, refusals[1].body);
  assert.equal((await poll.vote(bob, { choice: [1], invite: second })).body.index, 1);
});

test("the host revokes only unused invites, and the final tally states the totals", async () => {
  const [poll, codes] = await invitePoll(5);
  const revoke = async (body) => (await poll.host("POST", "/invites/revoke", body)).body.revoked;
  await poll.cast({ choice: [0], invite: codes[0] });
  assertRefused(
    await poll.host("POST", "/invites/revoke", { invites: [codes[2], "wrong"] }),
    "InvalidInput",
    /invites\[1\]/,
  );
  assert.equal(await revoke({ invites: [codes[0], codes[1], codes[1]] }), 1);
  await poll.cast({ choice: [1], invite: codes[2] });
  assert.deepEqual(
    [await revoke({ unused: true }), await revoke({ unused: true }), await revoke({ invites: [codes[4]] })],
    [2, 0, 0],
  );
  for (const invite of [codes[1], codes[4]])
    assertRefused(await poll.vote(await server.voter(), { choice: [0], invite }), "Forbidden", /revoked/);
  const [later] = (await poll.host("POST", "/invites", { count: 1 })).body.invites;
  await poll.cast({ choice: [1], invite: later });
  assert.deepEqual((await poll.host("GET", "/invites")).body, { issued: 6, revoked: 3, used: 3 });

  await poll.edit({ closed: true });
  assertRefused(await poll.host("PATCH", "", { closed: false }), "Conflict", /never reopens/);
  assertRefused(await poll.host("POST", "/invites", { count: 1 }), "Closed");
  const { invites, counts } = await poll.tally(({ final }) => final);
  assert.deepEqual({ invites, counts }, { invites: { issued: 6, revoked: 3 }, counts: [1, 2, 0] });
});

test("codes are made in bulk, and only the host downloads them", async () => {
  const [poll, codes] = await invitePoll(10_000);
  assert.equal(new Set(codes).size, 10_000);
  const rows = (await poll.host("GET", "/invites.csv")).body.trim().split("\r\n");
  assert.deepEqual(rows, [
    "code,link,number,revoked",
    ...codes.map((code, place) => `${code},${poll.url}#invite=${code},${place + 1},0`),
  ]);
  for (const suffix of ["/invites", "/invites.csv", "/invites/codes"])
    assertRefused(await poll.get(suffix, await server.voter()), "Forbidden");
  assertRefused(await poll.host("POST", "/invites", { count: 10_001 }), "InvalidInput", /10000/);
  assertRefused(await (await createPoll(server)).host("POST", "/invites", { count: 1 }), "Conflict");
});

test("one device serves one invite's holder after another, and tells each only their own ballot", async () => {
  const [poll, [first, second, third]] = await invitePoll(3, { changeable: true });
  const device = await server.connect();
  const vote = (invite, option) => device.invokePublish("poll/vote", { poll: poll.id, choice: [option], invite });
  const own = async (invite, socket = device) =>
    (await socket.invokePublish("poll/get", { node: poll.id, query: "me", invite })).ballot?.choice;
  const receipts = [await vote(first, 0)];
  assert.equal(await own(second), undefined);
  receipts.push(await vote(second, 1));
  assert.notEqual(receipts[0].voter, receipts[1].voter);
  assert.equal((await vote(second, 2)).voter, receipts[1].voter);
  await server.kill("storage");
  assert.deepEqual(await eventually(() => Promise.all([first, second, third].map((code) => own(code)))), [
    [0],
    [2],
    undefined,
  ]);
  assert.equal(
    await own(second, await server.connect()),
    undefined,
    "the code alone, which the host has, shows nothing",
  );
  await poll.edit({ closed: true });
  assert.deepEqual((await poll.tally(({ final }) => final)).counts, [1, 0, 1]);
});

test("a code alone leads to its poll, however it is typed, until the poll is deleted", async () => {
  const [poll, [code]] = await invitePoll(1);
  const socket = await server.connect();
  const lookUp = (typed) => socket.invokePublish("poll/get", { node: "home", query: "code", code: typed });
  const mangled = `\u00a0${code.toLowerCase().replaceAll("-", "–")}.`;
  assert.equal((await lookUp(mangled)).id, poll.id);
  assert.equal((await poll.cast({ choice: [0], invite: mangled })).index, 0);
  await poll.host("DELETE", "");
  await assert.rejects(lookUp(code), { name: "NotFound", reason: "unknownCode" });
});

test("the lists of codes say which are revoked, and not which are used", async () => {
  const [poll, codes] = await invitePoll(3);
  await poll.cast({ choice: [0], invite: codes[0] });
  await poll.host("POST", "/invites/revoke", { invites: [codes[1]] });
  assert.match((await poll.host("GET", "/invites.csv")).body, /,1,0\r\n.*,2,1\r\n.*,3,0\r\n$/);
  assert.deepEqual((await poll.host("GET", "/invites/codes?from=2")).body.codes, [
    { number: 2, code: codes[1], revoked: true },
    { number: 3, code: codes[2], revoked: false },
  ]);
});

test("a ballot that names its wording counts for no other", async () => {
  const poll = await createPoll(server);
  const { wording } = (await poll.get()).body;
  await poll.edit({ options: ["Salad", "Soup"] });
  await assert.rejects(poll.cast({ choice: [0], wording }), { name: "Conflict", reason: "reworded" });
  await poll.edit({ maxVotersPerAddress: 5 });
  assert.equal((await poll.cast({ choice: [1], wording: wording + 1 })).index, 0);
  assert.equal((await poll.cast({ choice: [1] })).index, 1);
});

test("with replace: false, a second ballot under one name is refused, even an equal one", async () => {
  const poll = await createPoll(server);
  const enter = (option) => poll.host("POST", "/votes", { voter: "Row 3", choice: [option], replace: false });
  assert.equal((await enter(0)).status, 200);
  for (const option of [0, 1]) assert.equal((await enter(option)).body.error.reason, "alreadyVoted");
});
