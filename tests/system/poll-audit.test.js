import assert from "node:assert/strict";
import { createHash, createPublicKey, verify as verifySignature } from "node:crypto";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { scratch } from "./fixtures.js";
import { eventually, plenum, startServer } from "./harness.js";
import { range, seededRandom } from "./numbers.js";
import { createPoll } from "./polls.js";
import { assertRefused } from "./refusals.js";

const path = scratch();
let server;
let socket;
before(async () => {
  server = await startServer();
  socket = await server.connect();
});
after(() => server.stop());

async function verify(text, ...args) {
  const file = path("audit.jsonl");
  writeFileSync(file, text);
  const { status, stdout, stderr } = await plenum(["verify", file, ...args]);
  return { status, said: stdout + stderr };
}

async function assertVerdict(text, args, status, words) {
  const outcome = await verify(text, ...args);
  assert.match(outcome.said, words);
  assert.equal(outcome.status, status, outcome.said);
}

// RFC 9162, section 2.1, as it is written there.
const sha256 = (prefix, ...parts) =>
  createHash("sha256")
    .update(Buffer.concat([Buffer.from([prefix]), ...parts]))
    .digest();
const split = (leaves) => 2 ** Math.ceil(Math.log2(leaves.length) - 1);
const halves = (leaves) => [leaves.slice(0, split(leaves)), leaves.slice(split(leaves))];
const treeHash = (leaves) =>
  leaves.length === 1 ? sha256(0, Buffer.from(leaves[0])) : sha256(1, ...halves(leaves).map(treeHash));
const hex = (leaves) => treeHash(leaves).toString("hex");
function inclusion(index, leaves) {
  if (leaves.length === 1) return [];
  const [left, right] = halves(leaves);
  return index < left.length
    ? [...inclusion(index, left), hex(right)]
    : [...inclusion(index - left.length, right), hex(left)];
}
function consistency(size, leaves, whole = true) {
  if (size === leaves.length) return whole ? [] : [hex(leaves)];
  const [left, right] = halves(leaves);
  return size <= left.length
    ? [...consistency(size, left, whole), hex(right)]
    : [...consistency(size - left.length, right, false), hex(left)];
}

test("a poll large enough to be counted on the other thread verifies and gives proofs while ballots arrive", async () => {
  const poll = await createPoll(server, { kind: "ranked", options: range(12).map(String) });
  const random = seededRandom(1);
  const shuffled = () => range(12).reduce((order, option) => (order.splice(random(option + 1), 0, option), order), []);
  const ballotOf = () => ({ choice: shuffled() });
  await poll.relay(socket, 10_000, ballotOf);
  let isVoting = true;
  const changing = poll.relay(socket, 20_000, ballotOf).finally(() => (isVoting = false));
  do {
    const file = (await poll.get("/audit")).body;
    await assertVerdict(file, [], 0, /OK/);
    const { size, root } = JSON.parse(file.slice(0, file.indexOf("\n"))).tally;
    assert.equal((await poll.get(`/proof?index=0&size=${size}`)).body.root, root);
  } while (isVoting);
  await changing;
  await poll.edit({ closed: true });
  assert.equal((await poll.tally(({ final }) => final)).voters, 20_000);
  await assertVerdict((await poll.get("/audit")).body, [], 0, /Final/);
});

test("the root, the proofs and the signature are as documented, also after a recount", async () => {
  const poll = await createPoll(server, { kind: "scale", options: ["1", "2", "3"] });
  await poll.relay(socket, 2600, (number) => ({ voter: `${number % 2500}`, choice: [number % 3] }));
  const [first, ...leaves] = (await poll.get("/audit")).body.trimEnd().split("\n");
  const {
    poll: wording,
    tally: { signature, mean, median, ...tally },
    key,
  } = JSON.parse(first);
  assert.deepEqual([tally.size, leaves.length, tally.voters, tally.root], [2600, 2600, 2500, hex(leaves)]);
  assert.equal(key, (await server.ok("GET", "/api/server")).key);
  const sorted = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const publicKey = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: Buffer.from(key, "hex").toString("base64url") },
  });
  assert.deepEqual([Math.round(mean), median], [2, 2]);
  const statement = Buffer.from(`plenum tally 2\n${JSON.stringify({ poll: wording, tally }, sorted)}`);
  assert.ok(verifySignature(null, statement, publicKey, Buffer.from(signature, "hex")));

  await server.kill("tabulator");
  await eventually(() => server.ok("GET", `${poll.path}/proof?index=0`));
  for (const [at, size] of [
    [0, 1],
    [2, 7],
    [255, 256],
    [256, 257],
    [512, 1024],
    [700, 1793],
    [1, 2600],
    [2048, 2600],
    [2599, 2600],
  ]) {
    const tree = leaves.slice(0, size);
    assert.deepEqual((await poll.get(`/proof?index=${at}&size=${size}`)).body, {
      index: at,
      size,
      root: hex(tree),
      leaf: tree[at],
      proof: inclusion(at, tree),
    });
    const from = Math.max(at, 1);
    assert.deepEqual((await poll.get(`/consistency?from=${from}&to=${size}`)).body, {
      from,
      to: size,
      fromRoot: hex(tree.slice(0, from)),
      toRoot: hex(tree),
      proof: consistency(from, tree),
    });
  }
  for (const query of [
    "/proof",
    "/proof?index=2600",
    "/proof?index=-1",
    "/proof?index=0&size=2601",
    "/consistency?from=9&to=8",
    "/consistency?from=x",
  ]) {
    assertRefused(await poll.get(query), "InvalidInput", /whole number/);
  }
});

test("verify prints the result, finds receipts, reads a resaved file and refuses a changed one", async () => {
  const poll = await createPoll(server, { kind: "ranked", voting: "invite", changeable: true });
  const codes = (await poll.host("POST", "/invites", { count: 5 })).body.invites;
  const receipts = [];
  for (const choice of [[2], [0], [1, 0], [2, 1]]) receipts.push(await poll.cast({ choice, invite: codes.pop() }));
  await poll.vote(receipts[0].token, { choice: [0, 2] });
  await poll.edit({ closed: true });
  const file = (await poll.get("/audit")).body;
  const [first, ...lines] = file.split("\n");
  const { key } = JSON.parse(first);

  await assertVerdict(
    file,
    [],
    0,
    new RegExp(`Final.*issued: 5.*Round 2.*Winner: Soup.*OK.*Trusted the key.*${key}`, "s"),
  );
  await assertVerdict(file, ["--key", key], 0, /Tie for last place between Salad, Stew/);
  await assertVerdict(`\ufeff${file.replaceAll("\n", "\r\n")}`, [], 0, /OK/);
  await assertVerdict(file.replaceAll("\n", " \n \t\n"), [], 0, /OK/);
  await assertVerdict([JSON.stringify(JSON.parse(first)), ...lines].join("\n").trimEnd(), [], 0, /OK/);
  await assertVerdict(file, [`--receipt=${receipts[2].voter}`], 0, /Ballot 2 is counted.*Salad > Soup/);
  await assertVerdict(file, [`--receipt=0:${receipts[0].voter}`], 0, /replaced it later.*Ballot 4 is counted/s);
  await assertVerdict(file, [`--receipt=1:${receipts[0].voter}`], 1, /not in this file/);
  await assertVerdict(file, ["--key", "ab".repeat(32)], 1, /not the one given/);
  await assertVerdict(file.replace("Lunch?", "Dinner?"), [], 1, /wording/);
  await assertVerdict(file.replace('"choice":[1,0]', '"choice":[1,2]'), [], 1, /ballot was changed/);
  await assertVerdict(file, ["--key", "abc"], 2, /64 hex/);
  await assertVerdict("", [], 2, /empty/);
  await assertVerdict(lines.join("\n"), [], 2, /not an audit file/);
  assert.match((await plenum(["verify", path("missing")])).stderr, /No such file/);
});

test("a new poll of each kind has an audit file that holds", async () => {
  for (const kind of ["single", "multiple", "ranked", "scale", "words"]) {
    await assertVerdict(
      (await (await createPoll(server, { kind })).get("/audit")).body,
      [],
      0,
      /Not final.*Voters: 0/s,
    );
  }
});

test("CSV keeps each text as one cell of text, and lists only current ballots", async () => {
  const options = ["Yes, it is", 'say "no"', "two\nlines", "céleri", "=1+1"];
  const cells = ['"Yes, it is"', '"say ""no"""', '"two\nlines"', "céleri", `"'=1+1"`];
  const poll = await createPoll(server, { options });
  await poll.relay(socket, 6, (number) => ({ voter: `${Math.max(number, 1)}`, choice: [(number + 4) % 5] }));
  const results = await poll.get("/results.csv");
  assert.match(results.headers.get("content-type"), /^text\/csv/);
  assert.equal(
    results.body,
    `\ufeffoption,count,percent,voters,question,round\r\n${cells.map((cell) => `${cell},1,20.0,5,Lunch?,1\r\n`).join("")}`,
  );
  const rows = (await poll.get("/ballots.csv")).body
    .trimEnd()
    .split("\r\n")
    .map((row) => row.replace(/^(\d),([^,]+),(.*),\1:\2,Lunch\?,1$/s, "$1,$3"));
  assert.deepEqual(rows, [
    "\ufeffindex,voter,relayed,choice,receipt,question,round",
    ...cells.map((cell, place) => `${place + 1},1,${cell}`),
  ]);
  assertRefused(await poll.get("/ballots.blt"), "InvalidInput", /ranked/);
});

test("a negative option stays a number in results.csv, and a formula stays text", async () => {
  const poll = await server.ok("POST", "/api/polls", { title: "Score?", options: ["-3", "-3+1"] });
  assert.match(await server.ok("GET", `/api/polls/${poll.id}/results.csv`), /\n-3,0,.*\r\n"'-3\+1",0,/);
});

test("ranked ballots export as BLT, and as CSV with a rank for each option", async () => {
  const poll = await createPoll(server, { kind: "ranked", options: ['A "1"', "B\nb", "C"] });
  const ballots = [
    ["x", [0]],
    ["y", [2, 0]],
    ["x", [1, 2, 0]],
  ];
  await poll.relay(socket, 3, (number) => ({ voter: ballots[number][0], choice: ballots[number][1] }));
  assert.equal((await poll.get("/ballots.blt")).body, `3 1\n1 3 1 0\n1 2 3 1 0\n0\n"A '1'"\n"B b"\n"C"\n"Lunch?"\n`);
  assert.match(
    (await poll.get("/ballots.csv")).body,
    /,C,receipt,.*\r\n1,[^,]+,1,2,,1,1:.*\r\n2,[^,]+,1,3,1,2,2:.*\r\n$/,
  );
});
