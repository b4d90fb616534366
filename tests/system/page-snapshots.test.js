// The snapshots that go with a shared link's page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { tokenOf } from "./accounts.js";
import { startServer } from "./harness.js";
import { createRoom, question } from "./rooms.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

async function pageAt(path, token) {
  const { body: html, headers } = await server.api("GET", `/${path}`, { token });
  return { html, headers, snapshots: JSON.parse(html.match(/id="snapshots">(.*?)<\/script>/s)[1]) };
}

const createPoll = (settings) => server.ok("POST", "/api/polls", { title: "Lunch?", options: ["A", "B"], ...settings });
const withoutSeq = (messages) => messages.map((message) => ({ ...message, seq: 0 }));

/** Whoever asks, the page holds what a stranger can fetch of `nodes`, and none of `secrets`. */
async function assertHolds({ id, hostKey }, nodes, secrets, voter) {
  const expected = withoutSeq(await Promise.all(nodes.map((node) => server.node(node))));
  for (const token of [undefined, voter, hostKey, await tokenOf(server, "admin")]) {
    const { html, headers, snapshots } = await pageAt(id, token);
    assert.deepEqual(withoutSeq(snapshots), expected);
    for (const secret of secrets) assert.ok(!html.includes(secret), secret);
    assert.deepEqual([headers.get("cache-control"), headers.get("set-cookie")], ["no-cache", null]);
  }
}

test("a poll's page holds the poll, and no results or ballot even for one who has voted", async () => {
  const poll = await createPoll({ results: "afterVote" });
  const voter = await server.voter();
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [1] }, voter);
  await assertHolds(poll, [poll.id], ['"counts"', '"choice"', poll.hostKey], voter);
});

test("a room's page holds the question that is showing, without its answer or the items to come", async () => {
  const room = await createRoom(server);
  const quiz = await room.add({ ...question, correct: [1] });
  const later = await room.add({ ...question, title: "Surprise" });
  await assertHolds(room, [], [quiz, later, question.title]);
  await room.change({ current: quiz });
  await assertHolds(room, [room.id, quiz], ['"correct"', later, "Surprise"]);
  await assertHolds({ id: later, hostKey: room.hostKey }, [], ["Surprise"]);
});

test("a board's page holds nothing, and nor does that of a room that shows one", async () => {
  const board = await server.ok("POST", "/api/boards", { title: "Questions", approval: true });
  const voter = await server.voter();
  await server.ok("POST", `/api/boards/${board.id}/posts`, { text: "Still held" }, voter);
  await assertHolds(board, [], ["Still held"], voter);
  const room = await createRoom(server);
  await room.change({ current: await room.add({ type: "board", title: "Questions" }) });
  await assertHolds(room, [], []);
});

test("other pages hold no snapshot, and nor does that of a very large poll", async () => {
  const { id, code } = await createRoom(server);
  const options = Array.from({ length: 25 }, (_, index) => `${index}${"字".repeat(90)}`);
  for (const path of ["", `${id}/host`, `${id}/present`, `j/${code}`, (await createPoll({ options })).id])
    assert.deepEqual((await pageAt(path)).snapshots, [], path);
});

test("people's text can't end the snapshots or fill a slot, and the policy allows no inline script", async () => {
  const title = "</script><!--<script>{{snapshots}}{{base}}\\";
  const { html, headers, snapshots } = await pageAt((await createPoll({ title })).id);
  assert.equal(snapshots[0].fields.title, title);
  assert.deepEqual([html.match(/<script/g).length, html.includes("<!--")], [2, false]);
  assert.match(headers.get("content-security-policy"), /^default-src 'none'; script-src 'self'; style-src 'self';/);
});
