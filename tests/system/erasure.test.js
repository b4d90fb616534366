// Text that was deleted, edited out or erased is in no replay, export, remembered answer or later backup.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { createBoard } from "./boards.js";
import { scratch } from "./fixtures.js";
import { eventually, plenum, startServer, subscribe } from "./harness.js";
import { createPoll } from "./polls.js";
import { refused } from "./refusals.js";
import { createRoom, question } from "./rooms.js";

const path = scratch();
let server, admin;
before(async () => {
  server = await startServer();
  admin = (await plenum(["account", "token", "admin", "--data", server.data])).stdout.trim();
});
after(() => server.stop());

let count = 0;
const remembered = (method, path, body, token) =>
  server.ok(method, path, { ...body, msgId: `a long enough message id ${count++}` }, token);
const operator = (...words) => plenum(["item", "erase", ...words, "--data", server.data]);

async function everythingKept() {
  const backup = path(`backup-${count++}`);
  assert.equal((await plenum(["backup", "--data", server.data, backup])).status, 0);
  const { seq } = await server.node("home");
  const replay = await subscribe(await server.connect({ token: admin }), "poll/diff", { since: 0 });
  await replay.until(() => replay.messages.at(-1)?.seq >= seq);
  return JSON.stringify(replay.messages) + readFileSync(`${backup}/store/data.mdb`, "latin1");
}

const secretsIn = (text) => [...new Set(text.match(/SECRET \w+?!/g))];

test("a post's earlier text and name go with an edit, a deletion and an erasure, also after a restart", async () => {
  const board = await createBoard(server, { public: true });
  const author = await server.voter();
  const post = async (word) =>
    (
      await remembered(
        "POST",
        `/api/boards/${board.id}/posts`,
        { text: `SECRET ${word}!`, name: `SECRET by${word}!` },
        author,
      )
    ).id;
  const [edited, deleted, erased, expunged] = [await post("a"), await post("b"), await post("c"), await post("d")];
  assert.equal(secretsIn(await everythingKept()).length, 8);
  await remembered("PATCH", `/api/posts/${edited}`, { text: "Kept words", name: null }, author);
  await server.kill("storage");
  await board.erase(author, deleted);
  await refused(server.ok("POST", `/api/posts/${erased}/erase`, undefined, author), "Forbidden");
  await server.ok("POST", `/api/posts/${erased}/erase`, undefined, board.hostKey);
  assert.equal((await operator(expunged)).status, 0);
  const kept =
    (await everythingKept()) + (await server.ok("GET", `/api/boards/${board.id}/export.csv`, undefined, board.hostKey));
  assert.deepEqual(secretsIn(kept), []);
  assert.match(kept, /Kept words/);
});

test("a poll's earlier wording goes, from the home's listing too", async () => {
  const poll = await createPoll(server, { title: "SECRET title!", options: ["SECRET option!", "B"], public: true });
  const listed = async () => (await server.node("home/new")).fields.items[0]?.title;
  await eventually(async () => (await listed()) === "SECRET title!");
  await poll.edit({ title: "Plain", options: ["A", "B"] });
  await eventually(async () => (await listed()) === "Plain");
  assert.deepEqual(secretsIn(await everythingKept()), []);
});

test("a nickname goes when it is changed or erased, and its player keeps the score", async () => {
  const room = await createRoom(server);
  const quiz = await room.add({ ...question, correct: [0], shown: true });
  const players = await server.voters(3);
  for (const [place, token] of players.entries()) {
    await remembered("PUT", `${room.path}/nickname`, { nickname: `SECRET n${place}!` }, token);
    await server.ok("POST", `/api/polls/${quiz}/votes`, { choice: [0], room: room.id }, token);
  }
  await room.edit(quiz, { closed: true });
  await eventually(async () => secretsIn(JSON.stringify(await room.node("/leaderboard"))).length === 3);
  const { key } = await room.call("POST", "/keys", { role: "moderator" });
  await refused(room.call("POST", "/nicknames", { erase: ["SECRET n1!"] }, key), "Forbidden");

  const tabulator = await server.kill("tabulator", "SIGSTOP");
  await room.call("PUT", "/nickname", { nickname: "Plain" }, players[0]);
  await room.call("POST", "/nicknames", { erase: ["secret N1!"] });
  assert.equal((await operator(room.id, "SECRET n2!")).status, 0);
  const kept = (await everythingKept()) + (await room.call("GET", "/answers.csv"));
  process.kill(tabulator, "SIGCONT");
  assert.deepEqual(secretsIn(kept), []);
  assert.match((await operator(room.id, "SECRET n2!")).stderr, /Nobody/);
  await eventually(async () => (await room.node("/players", room.hostKey)).count === 1);
  const { top } = await room.node("/leaderboard");
  assert.deepEqual(top.map(({ nickname, correct }) => `${nickname} ${correct}`).sort(), [
    "Plain 1",
    "undefined 1",
    "undefined 1",
  ]);
  assert.equal((await room.call("GET", "/nicknames")).players.length, 1);
});

test("a deleted room leaves no nickname or label, and a repeat still gets its whole answer", async () => {
  const room = await createRoom(server);
  const issue = () => room.call("POST", "/keys", { role: "relay", label: "SECRET label!", msgId: "once" });
  assert.deepEqual(await issue(), await issue());
  await remembered("PUT", `${room.path}/nickname`, { nickname: "SECRET nick!" }, await server.voter());
  await room.call("DELETE", "");
  assert.deepEqual(secretsIn(await everythingKept()), []);
});
