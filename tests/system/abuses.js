// What one visitor can send to spoil an event. `prepare` runs with an admin's rights and gives a plan, with which
// `run` attacks from one address, in a process of its own. `scale` multiplies the rate.
import { connect } from "node:net";
import { createBoard } from "./boards.js";
import { createCanvas, hexColor } from "./canvases.js";
import { gather } from "./crowd.js";
import { from, put, sleep } from "./harness.js";
import { randomBelow, range, seededRandom } from "./numbers.js";
import { createPoll } from "./polls.js";
import { createRoom } from "./rooms.js";

export const VENUE = "203.0.113.7";
const headers = from(VENUE);

const publish = (channel, data, cid) => ({ event: "#publish", data: { channel, data }, cid });
const writing = (method, path, body, hostKey) => publish("poll/put", { method, path, body, hostKey }, 1);
const subscribing = (channel, data) => ({ event: "#subscribe", data: { channel, data }, cid: 1 });
const longText = (length, mark = "") => mark + "😀".repeat(length - mark.length);
const longPoll = { title: "Long", options: range(100).map((option) => longText(200, `${option}`)) };

/** Sockets that read what they are sent without looking at it, and connect again when they are closed. */
async function sockets(site, count) {
  const voters = await gather(site, count, { headers });
  return voters.map((voter) => (packets) => {
    const send = () => {
      voter.socket.removeAllListeners("message");
      if (voter.socket.bufferedAmount < 1 << 20)
        voter.socket.send(typeof packets === "string" ? packets : JSON.stringify(packets));
    };
    voter.open().then(send, () => undefined);
  });
}

/** Calls `act(number)` so often a second, or as often as it can, for ever. */
async function repeat(perSecond, act) {
  process.send("begun");
  const startMs = Date.now();
  for (let done = 0; ; await sleep(5)) {
    const nowMs = Date.now();
    while (done <= ((nowMs - startMs) * perSecond) / 1000 && Date.now() < nowMs + 50) act(done++);
  }
}

async function inHundreds(count, act) {
  const results = [];
  for (let first = 0; first < count; first += 500)
    results.push(...(await Promise.all(range(Math.min(500, count - first)).map((offset) => act(first + offset)))));
  return results;
}

function unreadRequest(site, path, token) {
  const socket = connect(site.port, "127.0.0.1").on("error", () => {});
  const key = token ? `Authorization: Bearer ${token}\r\n` : "";
  socket.pause().write(`GET ${path} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: ${VENUE}\r\n${key}\r\n`);
}

async function longRoom(admin, polls) {
  const room = await createRoom(admin);
  for (let count = 0; count < polls; count++) await room.add({ type: "poll", ...longPoll });
  return { id: room.id, hostKey: room.hostKey };
}

async function noisyCanvas(admin, socket, side) {
  const { id, hostKey, path } = await createCanvas(admin, { width: side, height: side, palette: null });
  const paint = (pixel) => ({ x: pixel % side, y: Math.floor(pixel / side), color: hexColor(randomBelow(2 ** 24)) });
  await inHundreds(side * side, (pixel) => put(socket, "POST", `${path}/pixels`, paint(pixel)));
  return { id, hostKey, path };
}

export const abuses = {
  "copies of a room of long polls": {
    args: ["--storage-bytes", "100MB"],
    // The largest room, and the largest that can be copied.
    prepare: async ({ admin, scale }) => [await longRoom(admin, scale > 1 ? 200 : 60), await longRoom(admin, 50)],
    async run(site, rooms, scale) {
      const [send] = await sockets(site, 1);
      const copy = ({ id, hostKey }) => writing("POST", `/api/rooms/${id}/copies`, {}, hostKey);
      await repeat(1, () => send(range(10 * scale).flatMap(() => rooms.map(copy))));
    },
  },

  "reads that name one long post a hundred times": {
    async prepare({ admin }) {
      const board = await createBoard(admin);
      await board.post(board.hostKey, longText(5000));
      return board.id;
    },
    async run(site, node, scale) {
      const senders = await sockets(site, 40);
      const read = JSON.stringify(publish("poll/get", { node, query: "posts", posts: Array(100).fill(1) }));
      await repeat((716_000 * scale) / read.length, (number) => senders[number % 40](read));
    },
  },

  "ballots over many ranked polls of 100 options": {
    prepare: ({ socket, scale }) =>
      inHundreds(scale > 1 ? 1000 : 300, async () => {
        const poll = { title: "Wide", kind: "ranked", options: range(100).map(String) };
        return (await put(socket, "POST", "/api/polls", poll)).id;
      }),
    async run(site, polls, scale) {
      const senders = await sockets(site, 20 * scale);
      const ranking = () => range(100).sort(() => Math.random() - 0.5);
      await repeat(200 * scale, (number) =>
        senders[randomBelow(senders.length)](
          publish("poll/vote", { poll: polls[number % polls.length], choice: ranking() }),
        ),
      );
    },
  },

  "images that are never read, each after a new pixel": {
    prepare: ({ admin, socket, scale }) => noisyCanvas(admin, socket, scale > 1 ? 600 : 100),
    async run(site, { path, hostKey }, scale) {
      const [send] = await sockets(site, 1);
      await repeat(40 * scale, (number) => {
        send(writing("POST", `${path}/pixels`, { x: 0, y: 0, color: hexColor(number) }, hostKey));
        unreadRequest(site, `${path}/image.png`, hostKey);
      });
    },
  },

  "sockets with a thousand different subscriptions each": {
    async prepare({ admin, socket, scale }) {
      const { id } = await createBoard(admin);
      await inHundreds(5000 * scale, () => put(socket, "POST", `/api/boards/${id}/posts`, { text: "Post" }));
      return id;
    },
    async run(site, board, scale) {
      const leaves = ["", "/tally", "/top", "/new"];
      const channel = (number) =>
        number % 2
          ? `poll/@${number}`
          : `poll/nodes/${board}-${1 + ((number >> 3) % (5000 * scale))}${leaves[(number >> 1) % 4]}`;
      const senders = await sockets(site, 500 * Math.min(scale, 8));
      await repeat(500 * scale, (place) =>
        senders[place % senders.length](range(1000).map((number) => subscribing(channel(1000 * place + number)))),
      );
    },
  },

  "wrong join codes": {
    async run(site, plan, scale) {
      const guess = () => site.api("GET", `/api/codes/AAAAAA`, { headers });
      await inHundreds(1500, guess);
      await repeat(20 * scale, guess);
    },
  },

  "junk ballots, and new identities": {
    args: ["--address-writes", "6000/6s", "--voter-writes", "120/6s"],
    async run(site, plan, scale) {
      const senders = await sockets(site, 120 + scale);
      const junk = range(20).map(() => publish("poll/vote", { poll: "pAAAAAAAAAAAAAAA", choice: [0] }));
      for (const send of senders.splice(120)) send(Array(5000).fill({ event: "#removeAuthToken" }));
      await repeat(480 * scale, (number) => senders[number % 120](junk));
    },
  },

  "erasing and filling its own canvas": {
    async prepare({ admin }) {
      const { path, hostKey } = await createCanvas(admin);
      return { path, hostKey };
    },
    async run(site, { path, hostKey }, scale) {
      const [send] = await sockets(site, 1);
      const fill = (color) => ({ x: 0, y: 0, width: 256, height: 256, color });
      await repeat(20 * scale, (number) =>
        send(writing("POST", `${path}/fills`, fill(number % 5 ? null : "#FF0000"), hostKey)),
      );
    },
  },

  "long presence states, one of which keeps changing": {
    prepare: ({ event }) => `poll/presence/${event.room.id}`,
    async run(site, channel, scale) {
      const senders = await sockets(site, 100);
      const state = (number) => publish(channel, { note: `${number}`.padEnd(240, "x") });
      for (const send of senders) send(subscribing(channel));
      await sleep(200);
      for (const send of senders) send(state(0));
      await repeat(10 * scale, (number) => senders[0](state(number)));
    },
  },

  "subscribing to pixels from ever new places": {
    async prepare({ admin }) {
      const canvas = await createCanvas(admin);
      const first = (await canvas.fill(0, 0, 1, 1, "#000000")).seq;
      for (const number of range(100)) await canvas.fill(0, 1, 1, 1, hexColor(number));
      await canvas.fill(0, 2, 256, 125, "#FF0000");
      return { channel: canvas.channel, first };
    },
    async run(site, { channel, first }, scale) {
      const senders = await sockets(site, 20);
      await repeat(200 * scale, (number) =>
        senders[number % 20](subscribing(channel, { since: first + (number % 100) })),
      );
    },
  },

  // The routes come from the API's own description, so a new one is covered.
  "random costly requests on every route": {
    async prepare({ admin, socket, scale, seed }) {
      const [board, poll] = [await createBoard(admin), await createPoll(admin, { ...longPoll, kind: "ranked" })];
      await inHundreds(200, () => put(socket, "POST", `/api/boards/${board.id}/posts`, { text: longText(5000) }));
      await poll.relay(socket, 2000 * scale, () => ({ choice: range(100).sort(() => Math.random() - 0.5) }));
      const held = ({ id, hostKey }) => ({ id, hostKey });
      const items = {
        polls: held(poll),
        boards: held(board),
        posts: { id: `${board.id}-1`, hostKey: board.hostKey },
        canvases: held(await createCanvas(admin, { width: 4096, height: 4096 })),
        rooms: await longRoom(admin, 5 * scale),
      };
      return { items, seed, paths: (await admin.ok("GET", "/api/openapi.json")).paths };
    },
    async run(site, { items, seed, paths }, scale) {
      const below = seededRandom(seed);
      const pick = (list) => list[below(list.length)];
      const values = {
        ...longPoll,
        type: "poll",
        text: longText(5000),
        count: 10_000,
        ...{ x: 0, y: 0, width: 256, height: 256, color: "#FF0000" },
        ...{ choice: range(100), value: 1, nickname: "Nick", role: "relay", banned: true },
      };
      const routes = Object.entries(paths)
        .flatMap(([path, methods]) =>
          Object.entries(methods).map(([method, route]) => ({ path, method: method.toUpperCase(), route })),
        )
        .filter(({ method, path }) => method !== "DELETE" && !/rotate|erase/.test(path));
      const [send] = await sockets(site, 1);
      await repeat(100 * scale, () => {
        const { method, path, route } = pick(routes);
        const { id, hostKey } = items[path.split("/")[2]] ?? pick(Object.values(items));
        const target = path.replace("{id}", id);
        if (method === "GET") return unreadRequest(site, `${target}?limit=100&index=1&x=0&y=0&node=${id}`, hostKey);
        const { schema = {} } = route.requestBody?.content["application/json"] ?? {};
        const fields = Object.keys((schema.anyOf?.[0] ?? schema).properties ?? {});
        const body = Object.fromEntries(fields.filter(() => below(8)).map((field) => [field, values[field]]));
        send(writing(method, target, body, hostKey));
      });
    },
  },
};
