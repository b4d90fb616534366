import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually, startServer, watch } from "./harness.js";
import { refused } from "./refusals.js";
import { createRoom, question } from "./rooms.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const quiz = { ...question, correct: [1], shown: true };
const get = (path, token) => server.ok("GET", path, undefined, token);
const board = (room, check) => eventually(async () => [await room.node("/leaderboard")].find(check));
const rows = ({ top }) => top.map(({ nickname, score, rank }) => [nickname, score, rank]);
const exported = async (room) => (await room.call("GET", "/answers.csv")).split("\r\n").slice(1, -1);

async function join(room, nickname) {
  const token = await server.voter();
  const player = {
    token,
    rename: (name) => room.call("PUT", "/nickname", { nickname: name }, token),
    answer: (poll, ...choice) => server.ok("POST", `/api/polls/${poll}/votes`, { choice, room: room.id }, token),
    standing: () => room.call("GET", "/standing", undefined, token),
  };
  return Object.assign(player, nickname && (await player.rename(nickname)));
}

test("until a quiz closes, a right and a wrong answer look the same to a voter", async () => {
  async function play(correct) {
    const room = await createRoom(server);
    const poll = await room.add({ ...quiz, correct });
    const player = await join(room, "Ada");
    const socket = await server.connect({ token: player.token });
    const watched = await Promise.all([poll, `${poll}/tally`, `${room.id}/leaderboard`].map((id) => watch(socket, id)));
    await player.answer(poll, 1);
    await watched[1].until(({ voters }) => voters === 1);
    const paths = [`polls/${poll}`, `polls/${poll}/audit`, `polls/${poll}/results.csv`, `nodes/${room.id}/closed`];
    paths.push(`me/${room.id}`, `rooms/${room.id}/standing`, `rooms/${room.id}/answers.csv`);
    const bodies = await Promise.all(paths.map(async (path) => (await server.api("GET", `/api/${path}`, player)).body));
    const record = JSON.stringify([watched.map((seen) => seen.fields), bodies]);

    assert.deepEqual((await get(`/api/polls/${poll}`, room.hostKey)).correct, correct);
    assert.deepEqual(await exported(room), []);
    await room.edit(poll, { closed: true });
    await watched[0].until((fields) => fields.correct?.[0] === correct[0]);
    await watched[2].until(({ top }) => top[0]?.score === (correct[0] === 1 ? 1000 : 0));
    return record.replace(new RegExp(`${room.id}|${poll}|${player.player}|"seq":\\d+|\\d{4}-[\\d:.T-]+Z`, "g"), "");
  }
  assert.equal(await play([1]), await play([2]));
});

test("scores add up over closed quizzes, ties share a rank, and a deleted quiz stops counting", async () => {
  const room = await createRoom(server);
  const single = await room.add({ ...quiz, correct: [1, 2], changeable: true });
  const multiple = await room.add({ ...quiz, kind: "multiple", correct: [2, 0] });
  const [ada, bo, cy, idle] = await Promise.all(["Ada", "Bo", undefined, "Di"].map((name) => join(room, name)));
  await Promise.all([ada.answer(single, 0), bo.answer(single, 2), cy.answer(single, 1)]);
  await Promise.all([ada.answer(single, 1), cy.answer(single, 0)]);
  await Promise.all([ada.answer(multiple, 2, 0), bo.answer(multiple, 0), cy.answer(multiple, 0, 1, 2)]);
  await refused(bo.answer(multiple, 0, 2), "Conflict");

  await room.edit(single, { closed: true });
  const first = await board(room, ({ quizzes }) => quizzes === 1);
  assert.deepEqual(rows(first).sort(), [
    [undefined, 0, 3],
    ["Ada", 1000, 1],
    ["Bo", 1000, 1],
  ]);
  await room.edit(multiple, { closed: true });
  await cy.rename("Cy");
  const second = await board(room, ({ quizzes, top }) => quizzes === 2 && top[2].nickname);
  assert.deepEqual(rows(second), [
    ["Ada", 2000, 1],
    ["Bo", 1000, 2],
    ["Cy", 0, 3],
  ]);
  assert.deepEqual(await bo.standing(), { score: 1000, correct: 1, players: 3, rank: 2 });
  assert.deepEqual(await idle.standing(), { score: 0, correct: 0, players: 3 });

  await server.kill("tabulator");
  await server.ok("DELETE", `/api/polls/${multiple}`, undefined, room.hostKey);
  assert.deepEqual(
    rows(await board(room, ({ quizzes }) => quizzes === 1)).map((row) => row[1]),
    [1000, 1000, 0],
  );
  assert.equal((await exported(room)).length, 3, "replaced answers and deleted quizzes are left out");
});

test("a timer starts when the quiz is shown, rewards speed, and closes it across a restart of storage", async () => {
  const room = await createRoom(server);
  const poll = await room.add({ ...quiz, timerSeconds: 5, shown: false });
  const [quick, slow] = [await join(room, "Quick"), await join(room, "Slow")];
  assert.equal((await get(`/api/polls/${poll}`, room.hostKey)).closesAt, undefined);
  assert.equal((await room.node()).hasQuiz, undefined);
  await room.change({ current: poll });
  await quick.answer(poll, 1);
  const { startedAt, closesAt } = await get(`/api/polls/${poll}`);
  assert.equal(Date.parse(closesAt) - Date.parse(startedAt), 5000);
  await eventually(() => Date.now() > Date.parse(startedAt) + 1000);
  await slow.answer(poll, 1);
  await server.kill("storage");

  const { top } = await board(room, ({ quizzes }) => quizzes === 1);
  assert.deepEqual(
    top.map((row) => row.nickname),
    ["Quick", "Slow"],
  );
  assert.ok(top[0].score <= 1000 && top[1].score <= 900 && top[1].score >= 500, JSON.stringify(top));
  await refused((await join(room)).answer(poll, 1), "Closed");
});

test("a ballot for another room, and a change to a played quiz, are refused", async () => {
  const room = await createRoom(server);
  const poll = await room.add(quiz);
  const player = await join(room);
  await room.edit(poll, { correct: [2] });
  for (const ballot of [{ choice: [2] }, { choice: [2], room: (await createRoom(server)).id }]) {
    await refused(
      server.ok("POST", `/api/polls/${poll}/votes`, ballot, player.token),
      "InvalidInput",
      new RegExp(room.id),
    );
  }
  await refused(player.answer(await room.add({ ...question, shown: true }), 0), "InvalidInput", /only for a quiz/);
  await player.answer(poll, 2);
  for (const change of [{ correct: [0] }, { correct: null }, { timerSeconds: 9 }])
    await refused(room.edit(poll, change), "Conflict");
  await room.edit(poll, { closed: true });
  await refused(room.edit(poll, { closed: false }), "Conflict", /never reopens/);
});

test("a quiz outside a room starts at once and takes plain ballots", async () => {
  const { id } = await server.ok("POST", "/api/polls", {
    title: "?",
    options: ["a", "b"],
    correct: [0],
    timerSeconds: 60,
  });
  await server.ok("POST", `/api/polls/${id}/votes`, { choice: [0] }, await server.voter());
  const fields = await get(`/api/polls/${id}`);
  assert.deepEqual([fields.quiz, fields.correct, fields.results], [true, undefined, "afterClose"]);
  assert.equal(Date.parse(fields.closesAt) - Date.parse(fields.startedAt), 60_000);
});

test("a nickname is unique, private to its player, and on the leaderboard only as moderation allows", async () => {
  const room = await createRoom(server, { approval: true });
  const review = (verdicts) => room.call("POST", "/nicknames", verdicts);
  const shows = (nickname, approved) =>
    board(room, ({ top: [row] }) => row && row.nickname === nickname && row.approved === approved);
  const poll = await room.add(quiz);
  const [ada, other] = [await join(room, "Ada L"), await join(room, "Bo")];
  await refused(other.rename("ada  l"), "Conflict", /taken/);
  await refused(other.rename("x".repeat(25)), "InvalidInput", /24/);
  await refused(other.rename("\u200b"), "InvalidInput");
  await refused(room.node(`-${ada.player}`, other.token), "NotFound");
  await refused(room.node("/players", other.token), "NotFound");
  await refused(room.call("GET", "/nicknames", undefined, other.token), "Forbidden");
  await refused(room.call("POST", "/nicknames", { approve: ["Bo"] }, other.token), "Forbidden");
  const queue = await watch(await server.connect(), `${room.id}/players`, { hostKey: room.hostKey });
  await queue.until(({ pending }) => `${pending}` === "Ada L,Bo");

  await ada.answer(poll, 1);
  await room.edit(poll, { closed: true });
  await shows(undefined, false);
  assert.deepEqual(await review({ approve: ["Ada L", "BO", "Nobody"] }), { changed: 1 });
  await shows("Ada L", true);
  await ada.rename("Rude");
  await shows(undefined, false);
  await room.change({ approval: false });
  await shows("Rude", false);
  await review({ hide: ["rude"] });
  await shows(undefined, false);
  assert.deepEqual(await room.node(`-${ada.player}`, ada.token), { nickname: "Rude", state: "hidden" });

  await ada.rename("Ruder");
  await queue.until(({ pending, count }) => `${pending}` === "Bo,Ruder" && count === 2);
  assert.deepEqual(rows(await room.node("/leaderboard")), [[undefined, 1000, 1]]);
  await refused(other.rename("Rude"), "Conflict");
  await other.rename("Ada L");
});

test("the export has a row for each answer, safe in a spreadsheet", async () => {
  const room = await createRoom(server);
  const poll = await room.add({
    ...quiz,
    title: 'Say "no"',
    kind: "multiple",
    options: ["Yes, it is", "céleri"],
    correct: [0, 1],
  });
  const [formula, plain] = [await join(room, "=1+1"), await join(room, "Bo")];
  await formula.answer(poll, 1, 0);
  await plain.answer(poll, 1);
  await room.edit(poll, { closed: true });
  assert.deepEqual(await exported(room), [
    `"'=1+1",${formula.player},"Say ""no""",1,"Yes, it is; céleri",yes,1000`,
    `Bo,${plain.player},"Say ""no""",1,céleri,no,0`,
  ]);
});

test("2,500 relayed players are all scored, listed and exported, across pages", async () => {
  const room = await createRoom(server);
  const poll = await room.add(quiz);
  const { key: hostKey } = await room.call("POST", "/keys", { role: "relay" });
  const socket = await server.connect();
  const names = Array.from({ length: 2500 }, (_, number) => `viewer ${number}`);
  const play = (voter, number) => [
    socket.invokePublish("poll/vote", { poll, choice: [number % 2], room: room.id, voter, hostKey }),
    socket.invokePublish("poll/put", {
      method: "PUT",
      path: `${room.path}/nickname`,
      body: { nickname: voter, voter },
      hostKey,
    }),
  ];
  await Promise.all(names.flatMap(play));
  await refused(
    room.call("PUT", "/nickname", { nickname: "Me", voter: "viewer 1" }, await server.voter()),
    "Forbidden",
  );
  await room.edit(poll, { closed: true });

  const { top } = await board(room, ({ players }) => players === names.length);
  assert.deepEqual(
    top.map(({ score, rank }) => [score, rank]),
    Array(20).fill([1000, 1]),
  );
  const scores = (await exported(room)).map((row) => row.replace(/,.*,/, " "));
  assert.deepEqual(scores.sort(), names.map((name, number) => `${name} ${(number % 2) * 1000}`).sort());
  const listed = [];
  for (let next = ""; next !== undefined;) {
    const page = await room.call("GET", `/nicknames?after=${next}`);
    listed.push(...page.players.map((player) => player.nickname));
    next = page.next;
  }
  assert.deepEqual(listed.sort(), names.sort());
});
