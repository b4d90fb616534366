// The life of a room's questions: prepared, running, closed and replaced.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually, sleep, startServer } from "./harness.js";
import { range, seed, seededRandom } from "./numbers.js";
import { refused } from "./refusals.js";
import { createRoom, hostedRoom, question } from "./rooms.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const quiz = { ...question, correct: [1], shown: true };
const get = (id, token) => server.ok("GET", `/api/polls/${id}`, undefined, token);
const vote = async (id, ballot, token) =>
  server.ok("POST", `/api/polls/${id}/votes`, ballot, token ?? (await server.voter()));
const runAgain = async (room, item) => (await room.call("POST", "/rounds", { item })).id;
const scores = (room, check) => eventually(async () => [await room.node("/leaderboard")].find(check));

test("running again closes the round before, and reveals nothing of it", async () => {
  const room = await createRoom(server);
  const first = await room.add({ ...question, results: "afterClose", shown: true });
  await vote(first, { choice: [0] });
  const second = await runAgain(room, first);
  await refused(vote(first, { choice: [1] }), "Closed");
  await refused(room.edit(first, { closed: false }), "Conflict", /later round/);
  assert.equal((await get(first)).tally.counts, undefined);
  await server.ok("DELETE", `/api/polls/${second}`, undefined, room.hostKey);
  await room.edit(first, { closed: false });
});

test("a quiz that is run again keeps its answer back, and only its latest round scores", async () => {
  const room = await createRoom(server);
  const player = await server.voter();
  const first = await room.add(quiz);
  await vote(first, { choice: [1], room: room.id }, player);
  await room.edit(first, { closed: true });
  await scores(room, ({ quizzes }) => quizzes === 1);
  const second = await runAgain(room, first);
  assert.equal((await get(first)).correct, undefined);
  await scores(room, ({ quizzes }) => quizzes === 0);
  await vote(second, { choice: [1], room: room.id }, player);
  await room.edit(second, { closed: true });
  assert.equal((await scores(room, ({ quizzes }) => quizzes === 1)).top[0].score, 1000);
  assert.match(await room.call("GET", "/answers.csv"), /,1,Coffee,yes,\r\n.*,2,Coffee,yes,1000\r\n$/);
});

test("a word that is hidden in one round is hidden in all", async () => {
  const room = await createRoom(server);
  const first = await room.add({ type: "poll", kind: "words", title: "Mood?", shown: true });
  const hide = (id, text) => server.ok("PUT", `/api/polls/${id}/words`, { text, state: "hidden" }, room.hostKey);
  await vote(first, { text: "worse" });
  await hide(first, "rude");
  const second = await runAgain(room, first);
  await vote(second, { text: "Rude" });
  await hide(second, "worse");
  for (const id of [first, second]) await eventually(async () => (await get(id)).tally.withheld === 1);
});

test("a hidden quiz's clock stands still, and starts afresh unless someone has answered", async () => {
  const room = await createRoom(server);
  const id = await room.add({ ...quiz, timerSeconds: 60 });
  async function shiftAfterHiding() {
    const { startedAt } = await get(id);
    await eventually(() => Date.now() > Date.parse(startedAt) + 200);
    await room.change({ hide: [id] });
    assert.equal((await get(id, room.hostKey)).closesAt, undefined);
    const shownMs = Date.now();
    await room.change({ current: id });
    return shownMs + 60_000 - Date.parse((await get(id)).closesAt);
  }
  assert.ok((await shiftAfterHiding()) <= 0);
  await vote(id, { choice: [0], room: room.id });
  await shiftAfterHiding();
  assert.ok(Date.parse((await get(id)).closesAt) <= Date.now() + 60_000 - 200);
});

test("a quiz that was never shown can't be closed, and one that nobody answered counts as closed", async () => {
  const room = await createRoom(server);
  const id = await room.add({ ...quiz, shown: false });
  assert.equal((await room.node()).wantsNicknames, true);
  await refused(room.edit(id, { closed: true }), "Conflict", /not shown/);
  await room.change({ current: id });
  await room.edit(id, { closed: true });
  await scores(room, ({ quizzes }) => quizzes === 1);
});

test("a step that names where it starts does nothing from anywhere else", async () => {
  const room = await createRoom(server);
  const [first, second] = [await room.add(question), await room.add(question)];
  await room.change({ current: first, from: { current: null, screen: "join", blank: false } });
  await refused(room.change({ current: second, from: { current: null } }), "Conflict");
  await room.call("POST", "/rounds", { item: first, from: { current: first } });
  await refused(room.call("POST", "/rounds", { item: first, from: { current: first } }), "Conflict");
  await refused(room.change({ blank: true, from: { title: "x" } }), "InvalidInput", /from/);
});

/** What a host has asked for, from which follows what the audience may see. */
class Model {
  polls = [];

  constructor(room) {
    this.room = room;
  }

  add(id, { correct, results }, earlier) {
    const question = earlier?.question ?? id;
    this.polls.push({
      id,
      question,
      isQuiz: Boolean(correct),
      results,
      shown: Boolean(earlier),
      right: new Set(),
      correct,
    });
  }

  latestOf = ({ question }) => this.polls.findLast((poll) => poll.question === question);
  resultsAreOut = ({ revealed, results, closed }) =>
    revealed ?? (results === "live" || Boolean(closed && results !== "hidden"));
  answerIsOut = (poll) => poll.isQuiz && this.resultsAreOut(poll) && this.latestOf(poll) === poll;

  async check(players) {
    for (const poll of this.polls) {
      const { status, body } = await server.api("GET", `/api/polls/${poll.id}`);
      assert.deepEqual(
        status === 404 ? "unknown" : [body.results, body.closed, "counts" in body.tally, "correct" in body],
        poll.shown ? [poll.results, Boolean(poll.closed), this.resultsAreOut(poll), this.answerIsOut(poll)] : "unknown",
        JSON.stringify(poll),
      );
    }
    const scored = this.polls.filter(this.answerIsOut);
    for (const player of players) {
      const { score } = await this.room.call("GET", "/standing", undefined, player);
      assert.equal(score, 1000 * scored.filter(({ right }) => right.has(player)).length);
    }
  }
}

test(`random host actions never show what is withheld, nor score a question twice (SEED=${seed})`, async () => {
  const below = seededRandom(seed);
  const pick = (list) => list[below(list.length)];
  const policies = ["live", "afterVote", "afterClose", "hidden"];
  const players = await server.voters(2);
  let model = new Model(await createRoom(server));
  let last;
  const accepted = new Set();

  /** Resolves with the answer, or with nothing if the request was refused. */
  async function send(method, path, body, token = model.room.hostKey) {
    const headers = { "idempotency-key": `${below(2 ** 30)}` };
    last = () => server.api(method, path, { body, token, headers });
    const { status, body: answer } = await last();
    assert.ok(status < 500 && status !== 404, JSON.stringify(answer));
    if (status >= 400) last = undefined;
    return status < 400 ? answer : undefined;
  }
  const edit = async (poll, changes, effect = changes) =>
    (await send("PATCH", `/api/polls/${poll.id}`, changes)) && Object.assign(poll, effect);

  const actions = {
    async add() {
      const settings = below(2) ? { correct: [1], results: "afterClose" } : { results: pick(policies) };
      model.add((await send("POST", `${model.room.path}/items`, { ...question, ...settings })).id, settings);
      return true;
    },
    show: async (poll) => (await send("PATCH", model.room.path, { current: poll.id })) && (poll.shown = true),
    hide: async (poll) => (await send("PATCH", model.room.path, { hide: [poll.id] })) && !(poll.shown = false),
    close: (poll) => edit(poll, { closed: true }),
    reopen: (poll) => edit(poll, { closed: false }),
    reveal: (poll, revealed = pick([true, false, null])) =>
      edit(poll, { revealed }, { revealed: revealed ?? undefined }),
    edit: (poll, results = pick(policies)) => edit(poll, { results }, { results, revealed: undefined }),
    async vote(poll, player = pick(players), option = below(2)) {
      const ballot = { choice: [option], room: poll.isQuiz ? model.room.id : undefined };
      if (!poll.shown || !(await send("POST", `/api/polls/${poll.id}/votes`, ballot, player))) return false;
      return option === 1 ? poll.right.add(player) : true;
    },
    async runAgain(poll) {
      const earlier = model.latestOf(poll);
      model.add((await send("POST", `${model.room.path}/rounds`, { item: poll.id })).id, earlier, earlier);
      if (!earlier.closed && !model.resultsAreOut(earlier)) earlier.revealed = false;
      return (earlier.closed = true);
    },
    async delete(poll) {
      await send("DELETE", `/api/polls/${poll.id}`);
      return model.polls.splice(model.polls.indexOf(poll), 1);
    },
    async copy() {
      if (below(3)) return false;
      const { id, hostKey } = await send("POST", `${model.room.path}/copies`, {});
      const agenda = async (room, key) =>
        (await server.node(`${room}/console`, key)).fields.items.map((item) => item.id);
      const originals = (await agenda(model.room.id, model.room.hostKey))
        .map((item) => model.polls.find((poll) => poll.id === item))
        .filter((poll) => model.latestOf(poll) === poll);
      model = new Model(hostedRoom(server, { id, hostKey }));
      for (const [place, item] of (await agenda(id, hostKey)).entries()) model.add(item, originals[place]);
      return true;
    },
    repeat: () => last?.(),
  };
  const names = [...Object.keys(actions), "vote", "vote", "show", "close"];
  for (const step of range(600)) {
    const crowded = model.polls.length > 5 && ["add", "runAgain"];
    const name = model.polls.length ? pick(names.filter((action) => !crowded || !crowded.includes(action))) : "add";
    if (await actions[name](pick(model.polls))) accepted.add(name);
    await model.check(players).catch((error) => assert.fail(`after step ${step}, ${name}: ${error.message}`));
  }
  assert.deepEqual([...accepted].sort(), Object.keys(actions).sort());
});

test("a round shuts out the identities that the round before did", async () => {
  const room = await createRoom(server);
  const early = await server.voter();
  await sleep(1100);
  const first = await room.add({ ...question, shown: true, newVoters: false });
  await sleep(1100);
  const late = await server.voter();
  const second = await runAgain(room, first);
  await refused(vote(second, { choice: [0] }, late), "Forbidden");
  await vote(second, { choice: [0] }, early);
});
