// Each feature at a usual size and at ten times that. No unit of work should cost much more in the larger.
import { createWriteStream } from "node:fs";
import { command, crowd, download, settledCpu, timeMs, withServer } from "../tools.js";
import { ballot, createMany, createPoll, flood, options, painting, put, relay } from "../workloads.js";

async function deleteEach(server, polls) {
  for (const { id, hostKey } of polls) await server.ok("DELETE", `/api/polls/${id}`, undefined, hostKey);
}

// Each is a usual size, and a scene that it gives to `cost.server(name, work, units)`, which takes the server's CPU
// time until it has caught up, or to `cost.command(name, words)`. The units are the size, unless given.
const scenes = [
  [
    10_000,
    async (server, polls, cost) => {
      const creation = put("POST", "/api/polls", { title: "Poll <n>", options: options(4) });
      await cost.server("creating polls", () => flood(server, polls, creation));
      await cost.command("plenum item list", ["item", "list", "--data", server.data]);
      await cost.command("plenum backup, polls", ["backup", "--data", server.data, `${server.data}-copy`]);
    },
  ],
  [
    1000,
    async (server, count, cost) => {
      const polls = await createMany(server, count, "/api/polls", { title: "Poll", options: options(4) });
      const plan = { items: polls.map(({ id }) => id), message: ballot.replace("<cycle 4>", "<random 4>") };
      await cost.server("30 ballots on each of many polls", () => flood(server, 30 * count, plan), 30 * count);
      await cost.server("deleting those polls, one by one", () => deleteEach(server, polls));
    },
  ],
  [
    300_000,
    async (server, voters, cost) => {
      const poll = await createPoll(server);
      await cost.server("new ballots", () => relay(server, voters, poll, '"choice":[0]'));
      await cost.server("changed ballots", () => relay(server, voters, poll, '"choice":[1]'));
      await cost.server("exporting ballots.csv", () => download(server, `/api/polls/${poll.id}/ballots.csv`));
      const others = await createMany(server, 2000, "/api/polls", { title: "Poll", options: options(4) });
      const deleteHalf = () => deleteEach(server, others.splice(0, 1000));
      await cost.server("deleting small polls beside those ballots", deleteHalf, 1000);
      await server.restart();
      await cost.server("the same after a restart", deleteHalf, 1000);
      const file = `${server.data}-audit`;
      const audit = () => download(server, `/api/polls/${poll.id}/audit`, { sink: createWriteStream(file) });
      await cost.server("exporting the audit file", audit, 2 * voters);
      await cost.command("plenum verify", ["verify", file], 2 * voters);
    },
  ],
  [
    200_000,
    async (server, voters, cost) => {
      const poll = await createPoll(server, { kind: "ranked", options: options(25) });
      await cost.server("rankings of 25", () => relay(server, voters, poll, '"choice":[<order 25>]'));
      await cost.server("exporting ballots.blt", () => download(server, `/api/polls/${poll.id}/ballots.blt`));
    },
  ],
  [
    100_000,
    async (server, words, cost) => {
      for (const [name, approval] of Object.entries({ "words, all different": false, "the same, held": true })) {
        const poll = await createPoll(server, { kind: "words", options: [], approval });
        await cost.server(name, () => relay(server, words, poll, '"text":"wörd <n>"'));
      }
    },
  ],
  [
    30_000,
    async (server, posts, cost) => {
      const { id } = await server.ok("POST", "/api/boards", { title: "Board" });
      const text = "A question of a usual length: how does this scale to a much larger audience? <n>";
      await cost.server("posts", () => flood(server, posts, put("POST", `/api/boards/${id}/posts`, { text })));
      const vote = put("PUT", `/api/posts/${id}-1<random ${posts / 30}>/vote`, { value: 1 });
      await cost.server("votes on posts", () => flood(server, posts, { ...vote, sockets: 1000, window: 10 }));
      const reply = put("POST", `/api/boards/${id}/posts`, { text, parent: `${id}-1<random ${posts / 30}>` });
      await cost.server("replies", () => flood(server, posts, reply));
      await cost.server("exporting posts", () => download(server, `/api/boards/${id}/export.csv`), 2 * posts);
    },
  ],
  [
    300_000,
    async (server, pixels, cost) => {
      const { id, hostKey } = await server.ok("POST", "/api/canvases", { title: "Canvas", cooldownSeconds: 0 });
      await cost.server("pixels", () => flood(server, pixels, painting(id)));
      const history = () => download(server, `/api/canvases/${id}/history.csv`, { token: hostKey });
      await cost.server("exporting their history", history);
    },
  ],
  [
    1500,
    async (server, sockets, cost) => {
      const items = [(await createPoll(server)).id];
      const tally = { sockets, items, subscribe: "poll/nodes/<item>/tally", watchKey: '"voters":' };
      await cost.server("sockets that join a tally", () => crowd(server, tally));
      const streams = { ...tally, senders: 1, stream: "<item>/tally" };
      await cost.server("event streams that do", () => crowd(server, streams));
      const presence = { sockets, items, subscribe: "poll/presence/<item>", watchKey: '"count":' };
      await cost.server("sockets that join a presence", () => crowd(server, presence));
    },
  ],
  [
    10_000,
    async (server, count, cost) => {
      const rooms = await createMany(server, count, "/api/rooms", { title: "Room" });
      const lookup = { items: rooms.map(({ code }) => code), http: "GET /j/<item> HTTP/1.1" };
      await cost.server("joining rooms by code", () => crowd(server, { sockets: 100, count, ...lookup }));
      const [{ id, hostKey }] = rooms;
      const naming = put("PUT", `/api/rooms/${id}/nickname`, { nickname: "Player <n>", voter: "v<n>" }, hostKey);
      await cost.server("nicknames", () => flood(server, count, naming));
    },
  ],
];

/** Resolves with the microseconds for a unit, by name. */
const play = (scene, size) =>
  withServer(async (server) => {
    const costs = new Map();
    await scene(server, size, {
      async server(name, work, units = size) {
        const before = await settledCpu(server);
        await work();
        costs.set(name, ((await settledCpu(server)) - before) / units);
      },
      async command(name, words, units = size) {
        costs.set(name, (1000 * (await timeMs(() => command(...words)))) / units);
      },
    });
    return costs;
  });

export default async function measure() {
  const rows = [];
  for (const [size, scene] of scenes) {
    const [usual, tenfold] = [await play(scene, size), await play(scene, 10 * size)];
    for (const [name, cost] of usual) {
      const value = [cost, tenfold.get(name)];
      rows.push({ name: `${name}: ${size.toLocaleString("en")}; ten times that`, value, unit: "µs each" });
    }
  }
  return rows;
}
