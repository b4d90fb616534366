// The account commands, tail, get, publish and status, and the example worker.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { addAccount, operate } from "./accounts.js";
import { programFor } from "./fixtures.js";
import { binary, eventually, plenum, root, startServer, subscribe } from "./harness.js";
import { assertConsecutive } from "./messages.js";
import { range } from "./numbers.js";
import { createPoll, lunch } from "./polls.js";

let server;
before(async () => (server = await startServer({ args: ["--gateways", "2"] })));
after(() => server.stop());

const json = async (...words) => JSON.parse(await operate(server, ...words));

async function fails(cause, ...words) {
  const { status, stderr } = await plenum([...words, "--data", server.data]);
  assert.notEqual(status, 0);
  assert.match(stderr, cause);
}

/** Starts a program that prints JSON lines, and waits for its first word on standard error. */
async function start(t, command, args, env) {
  const program = programFor(t, command, args, env);
  await eventually(() => program.errors);
  return program;
}

test("accounts are added, listed and revoked, and mistakes are named", async () => {
  const added = await json("account", "add", "bot", "--subscribe", "poll/diff,news/*", "--publish", "news/a");
  assert.equal(statSync(added.keyFile).mode & 0o077, 0);
  const listed = (await json("account", "list")).find(({ name }) => name === "bot");
  assert.deepEqual([listed.admin, listed.subscribe, listed.publish], [false, ["poll/diff", "news/*"], ["news/a"]]);
  await fails(/exists/, "account", "add", "bot");
  await fails(/lower-case/, "account", "add", "../bot");
  await fails(/only at its end/, "account", "add", "other", "--subscribe", "*/diff");
  await fails(/outside poll\//, "account", "add", "other", "--publish", "poll/diff");
  await fails(/stage/, "account", "revoke", "storage");
  await operate(server, "account", "revoke", "bot");
  await fails(/no account bot/, "account", "token", "bot");
});

test("publish and get print JSON in a pipe, and fail with the server's reason", async () => {
  const poll = await json("publish", "poll/put", JSON.stringify({ method: "POST", path: "/api/polls", body: lunch }));
  assert.equal((await json("publish", "poll/vote", JSON.stringify({ poll: poll.id, choice: [1] }))).index, 0);
  await eventually(async () => (await json("get", `${poll.id}/tally`)).fields.counts[1] === 1);
  await fails(/NotFound/, "get", "pMissingMissing1");
  await fails(/JSON/, "publish", "poll/vote", "{");
  await fails(/Forbidden/, "publish", "poll/diff", "{}");
  await fails(/Forbidden/, "tail", "poll/other");
  await fails(/stage/, "get", poll.id, "--account", "validator");
});

test("on a terminal the output is text, not JSON", async () => {
  const poll = await createPoll(server);
  const onTerminal = (words) =>
    `${execFileSync("script", ["-qec", `'${binary}' ${words} --data '${server.data}'`, "/dev/null"])}`;
  assert.match(onTerminal(`get ${poll.id}`), /^ {2}title: "Lunch\?"/m);
  assert.match(onTerminal("status"), /^tabulator +yes +1 +\d+/m);
  assert.match(onTerminal("account list"), /^admin +yes/m);
});

test("status counts the sockets of all gateways, and fails while a stage is down", async () => {
  await Promise.all(range(7).map(() => server.connect()));
  const status = await json("status");
  assert.deepEqual([status.ready, status.sockets], [true, 7]);
  assert.deepEqual(
    status.stages.map(({ stage }) => stage),
    ["gateway", "gateway", "validator", "storage", "tabulator", "indexer"],
  );
  server.disconnectAll();
  const indexer = await server.kill("indexer", "SIGSTOP");
  try {
    await eventually(() => fails(/not serving: indexer/, "status").then(() => true));
  } finally {
    process.kill(indexer, "SIGCONT");
  }
});

test("tail follows poll/diff through a restart of its gateway with no gap, and replays with --since", async (t) => {
  const tail = await start(t, binary, ["tail", "poll/diff", "--data", server.data]);
  const poll = await createPoll(server);
  await eventually(() => tail.output.includes(poll.id));
  for (const gateway of server.pidsOf("gateway")) process.kill(gateway, "SIGKILL");
  await eventually(() => poll.edit({ title: "Later" }));
  await eventually(() => tail.output.includes("Later"));
  const lines = tail.lines();
  assertConsecutive(lines);
  assert.deepEqual(await json("tail", "poll/diff", "--since", `${lines[0].seq}`, "--count", "1"), lines[1]);
});

test("tail starts a node with its snapshot", async () => {
  const { id } = await eventually(() => createPoll(server));
  const { snapshot, fields } = await json("tail", `poll/nodes/${id}`, "--count", "1");
  assert.deepEqual([snapshot, fields.title], [true, lunch.title]);
});

test("the example worker announces each closed poll once, even across a restart, until it is revoked", async (t) => {
  const grants = ["--subscribe", "poll/diff,poll/nodes/*", "--publish", "announcements"];
  const env = { PLENUM_TOKEN: await addAccount(server, "announcer", ...grants) };
  const worker = await start(t, process.execPath, [join(root, "examples/announcer.js"), server.url], env);
  const listener = await server.connect({ token: await addAccount(server, "screen", "--subscribe", "announcements") });
  const heard = await subscribe(listener, "announcements");
  const [first, second] = [await createPoll(server, { results: "afterClose" }), await createPoll(server)];
  const close = (poll) => poll.edit({ closed: true });
  await server.ok("POST", `/api/polls/${first.id}/votes`, { choice: [1] }, await server.voter());
  await close(first);
  const counts = [
    { option: "Soup", count: 0 },
    { option: "Salad", count: 1 },
    { option: "Stew", count: 0 },
  ];
  assert.deepEqual(await eventually(() => heard.messages[0]), { poll: first.id, title: "Lunch?", voters: 1, counts });
  await eventually(() => worker.lines().length === 1);

  const cloud = await createPoll(server, { kind: "words", results: "hidden" });
  await cloud.cast({ text: "calm" });
  await close(cloud);
  await cloud.tally(({ final }) => final);
  await server.restart();
  await eventually(() => close(second));
  await eventually(() => worker.lines().length >= 2);
  assert.equal(worker.lines()[1].poll, second.id);
  await cloud.edit({ revealed: true });
  assert.deepEqual(await eventually(() => worker.lines()[2]?.counts), [{ option: "calm", count: 1 }]);
  await operate(server, "account", "revoke", "announcer");
  assert.deepEqual(await worker.exited, [1, null]);
  assert.match(worker.errors, /revoked/);
});
