// Saves a data folder as a release wrote it, with what that release then answered, for released.test.js.
// Usage: PLENUM_BINARY=RELEASED_BINARY node tests/released/make.js NAME
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, root, startServer } from "../system/harness.js";
import { createPoll } from "../system/polls.js";
import { createRoom, question } from "../system/rooms.js";

const folder = join(root, "tests/released", process.argv[2]);
mkdirSync(folder, { recursive: true });
const server = await startServer();
const voter = await server.voter();
const saved = { voter, polls: {}, answers: {} };
const choices = (...rankings) => rankings.map((choice) => ({ choice }));

for (const [name, settings, ballots] of [
  ["single", {}, choices([0], [1], [1])],
  ["scale", { kind: "scale", options: ["0 (never)", "1", "2 (surely)"] }, choices([0], [1], [1])],
  ["ranked", { kind: "ranked", options: ["A", "B"] }, choices([0, 1], [1, 0])],
  ["words", { kind: "words" }, ["2³", "23", "don't", "don’t", "½ rude"].map((text) => ({ text }))],
]) {
  const poll = await createPoll(server, settings);
  for (const ballot of ballots) await poll.cast(ballot);
  if (name === "words") await poll.host("PUT", "/words", { text: "½ rude", state: "hidden" });
  await poll.edit({ closed: true });
  await poll.tally(({ final }) => final);
  writeFileSync(join(folder, `${name}.jsonl`), (await poll.host("GET", "/audit")).body);
  saved.polls[name] = { id: poll.id, hostKey: poll.hostKey };
}

const election = await createPoll(server, { voting: "invite", changeable: true });
const { invites } = (await election.host("POST", "/invites", { count: 3 })).body;
await election.vote(voter, { choice: [0], invite: invites[0] });
saved.election = { id: election.id, hostKey: election.hostKey, invites };

const room = await createRoom(server);
await room.call("PUT", "/nickname", { nickname: "Quokka" }, voter);
const rounds = [await room.add({ ...question, correct: [1], shown: true })];
rounds.push((await room.call("POST", "/rounds", { item: rounds[0] })).id);
for (const id of rounds) {
  await server.ok("POST", `/api/polls/${id}/votes`, { choice: [1], room: room.id }, voter);
  await room.edit(id, { closed: true });
}
const prepared = await room.add({ ...question, kind: "scale", options: ["3", "2", "1"] });
const board = await room.add({ type: "board", title: "Questions", shown: true });
const { id: post } = await server.ok("POST", `/api/boards/${board}/posts`, { text: "Why?" }, voter);
await server.ok("PUT", `/api/posts/${post}/vote`, { value: 1 }, voter);
const canvas = await room.add({ type: "canvas", title: "Wall", width: 8, height: 8, shown: true });
await server.ok("POST", `/api/canvases/${canvas}/pixels`, { x: 1, y: 2, color: "#FF4500" }, voter);
await eventually(async () => (await server.node(`${post}/tally`)).fields.score === 1);
await eventually(async () => (await room.node("/leaderboard")).quizzes > 0);
saved.room = { id: room.id, hostKey: room.hostKey, code: room.code, prepared, board, post, canvas };
for (const node of [room.id, `${room.id}/console`, ...rounds, board, post, `${post}/tally`, canvas])
  saved.answers[node] = (await server.node(node, room.hostKey)).fields;

await server.halt();
execFileSync("tar", [
  "--sparse",
  "--exclude=run",
  "--exclude=lock.mdb",
  "-czf",
  join(folder, "data.tar.gz"),
  "-C",
  server.data,
  ".",
]);
writeFileSync(join(folder, "saved.json"), `${JSON.stringify(saved, null, 1)}\n`);
await server.stop();
