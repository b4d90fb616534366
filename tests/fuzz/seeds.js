// The inputs that each fuzzer starts from. instance.cpp puts live ids, keys and a token in place of the names here.
import { encode } from "@msgpack/msgpack";
import { eventually, startServer } from "../system/harness.js";

const [poll, ranked, words, invited, inRoom, board, canvas, room] =
  "pMULTIPLE pRANKED pWORDS pINVITE pINROOM bBOARD cCANVAS rROOM".split(" ").map((name) => name.padEnd(16, "_"));
const post = `${board}-1`;
const key = (item) => `KEY:${item}`;
const options = ["Thé", "b", "c"];

// Each is [method, path, bearer, body].
const writes = [
  ["POST", "/api/polls", "", { title: "A", options, kind: "ranked", method: "schulze", results: "afterVote" }],
  [
    "POST",
    "/api/polls",
    "",
    { title: "A", options, kind: "multiple", minChoices: 1, maxChoices: 2, voting: "address" },
  ],
  ["PATCH", `/api/polls/${poll}`, key(poll), { closed: false, closesAt: "2099-06-01T18:00:00+02:00", newVoters: true }],
  ["PATCH", `/api/polls/${ranked}`, key(ranked), { options, kind: "scale", maxVotersPerAddress: 9, changeable: true }],
  ["POST", `/api/polls/${poll}/votes`, "VOTER", { choice: [0, 2], msgId: "a" }],
  ["POST", `/api/polls/${ranked}/votes`, key(ranked), { choice: [2, 0], voter: "paper" }],
  ["POST", `/api/polls/${words}/votes`, "VOTER", { text: "Céleri 😜" }],
  ["PUT", `/api/polls/${words}/words`, key(words), { text: "céleri 😜", state: "hidden" }],
  ["POST", `/api/polls/${invited}/invites`, key(invited), { count: 3 }],
  ["POST", `/api/polls/${invited}/invites/revoke`, key(invited), { invites: ["ABCD-EFGH-JKMN"] }],
  ["POST", `/api/polls/${invited}/votes`, "VOTER", { choice: [1], invite: "ABCD-EFGH-JKMN" }],
  ["PATCH", `/api/boards/${board}`, key(board), { approval: true, locked: false, slowModeSeconds: 0 }],
  ["POST", `/api/boards/${board}/posts`, "VOTER", { text: "Why?\nWhy not?", name: "N", parent: post }],
  ["PATCH", `/api/posts/${post}`, key(board), { approved: true, pinned: true, removed: false, version: 1 }],
  ["PATCH", `/api/posts/${post}`, "VOTER", { text: "Edited", name: null }],
  ["PUT", `/api/posts/${post}/vote`, "VOTER", { value: -1 }],
  ["PUT", `/api/posts/${post}/ban`, key(board), { banned: false, removePosts: true }],
  ["DELETE", `/api/posts/${board}-2`, "VOTER", {}],
  ["POST", "/api/canvases", "", { title: "A", width: 3, height: 2, cooldownSeconds: 1 }],
  ["PATCH", `/api/canvases/${canvas}`, key(canvas), { width: 20, palette: ["#FF0000", "#00ff00"] }],
  ["POST", `/api/canvases/${canvas}/pixels`, "VOTER", { x: 1, y: 15, color: "#FF0000" }],
  ["POST", `/api/canvases/${canvas}/fills`, key(canvas), { x: 1, y: 1, width: 4, height: 4, color: "#00FF00" }],
  ["POST", `/api/canvases/${canvas}/bans`, key(canvas), { painter: "AAAAAAAAAAAAAAAB", banned: true, rollBack: true }],
  ["PATCH", `/api/rooms/${room}`, key(room), { current: inRoom, blank: false }],
  ["POST", `/api/rooms/${room}/items`, key(room), { type: "board", title: "A", shown: true }],
  ["POST", `/api/rooms/${room}/rounds`, key(room), { item: inRoom }],
  ["POST", `/api/rooms/${room}/copies`, key(room), { title: "B" }],
  ["POST", `/api/rooms/${room}/keys`, key(room), { role: "relay", label: "bot" }],
  ["PUT", `/api/rooms/${room}/nickname`, "VOTER", { nickname: "Otter" }],
  ["POST", `/api/rooms/${room}/nicknames`, key(room), { approve: ["Otter"], hide: [] }],
  ["DELETE", `/api/polls/${inRoom}`, key(room), {}],
];

const below = (prefix, item, paths) => paths.split(" ").map((path) => ["GET", `${prefix}${item}${path}`, key(item)]);
const reads = [
  ...below("/api/polls/", ranked, " /results.csv /ballots.blt /audit /proof?index=0&size=1 /consistency?from=1&to=1"),
  ...below("/api/boards/", board, "/posts?sort=hot&limit=2&cursor= /bans /export.json /export.csv"),
  ...below("/api/canvases/", canvas, "/image.png?seq=1 /pixel?x=1&y=1&cursor=0 /history.csv"),
  ...below("/api/rooms/", room, "/nicknames?after= /answers.csv"),
  ...["/api/codes/BCD-234", `/api/me/${board}`, `/api/nodes/${post}/tally`, `/${poll}/host`, "/metrics"].map((path) => [
    "GET",
    path,
    "VOTER",
  ]),
];

const publish = (channel, data) => ({ event: "#publish", cid: 2, data: { channel, data } });
const subscribe = (channel, data) => ({ event: "#subscribe", cid: 3, data: { channel, data } });
const asPacket = ([method, path, bearer, body], withKey) =>
  publish("poll/put", { method, path, body, ...(withKey && bearer.startsWith("KEY") && { hostKey: bearer }) });
const packets = [
  [subscribe(`poll/nodes/${poll}/tally`, { echo: false }), publish("poll/vote", { poll, choice: [1], msgId: "a" })],
  [subscribe(`poll/nodes/${canvas}/pixels`, { since: 1 }), subscribe("poll/diff", { since: 2 })],
  [subscribe(`poll/presence/${room}`), publish(`poll/presence/${room}`, { mood: "fine" })],
  [subscribe("poll/@a"), subscribe("poll/vote/validated"), { event: "#unsubscribe", data: "poll/@a" }],
  [publish("poll/get", { node: `${board}/hot`, query: "page" }), publish("poll/get", { node: poll, query: "me" })],
  [publish("poll/get", { query: "items" }), publish("poll/get", { node: poll, query: "entries", from: 0 })],
  [{ event: "#authenticate", cid: 4, data: "VOTER" }, { event: "#removeAuthToken" }],
];

async function auditFiles() {
  const server = await startServer();
  const ballots = {
    single: [[0], [1]],
    multiple: [[0, 1], [2]],
    ranked: [[2, 0], [1], [0, 1, 2]],
    scale: [[1]],
    words: ["a", "É"],
  };
  const files = [];
  for (const [kind, choices] of Object.entries(ballots)) {
    const { id, hostKey } = await server.ok("POST", "/api/polls", {
      title: "A",
      kind,
      options: kind === "words" ? [] : options,
    });
    for (const choice of choices) {
      const ballot = kind === "words" ? { text: choice } : { choice };
      await server.ok("POST", `/api/polls/${id}/votes`, { ...ballot, voter: `${choice}` }, hostKey);
    }
    await eventually(async () => (await server.ok("GET", `/api/polls/${id}`)).tally.size === choices.length);
    files.push(await server.ok("GET", `/api/polls/${id}/audit`));
  }
  await server.stop();
  return files;
}

const line = ([method, path, bearer, body]) => `${method} ${path}\t${bearer}\t${JSON.stringify(body) ?? ""}`;
const frame = (first, payload) =>
  Buffer.concat([Buffer.from([first, 0x80 | payload.length, 0, 0, 0, 0]), Buffer.from(payload)]);
const piece = (side, bytes) => Buffer.concat([Buffer.from([(side << 7) | bytes.length]), bytes]);
const shout = (word) => frame(0x81, `{"event":"${word}","cid":2}`);
const voterId = new Uint8Array(16).fill(1);

export const seeds = {
  audit: auditFiles,
  token: () => [
    "",
    "\0",
    '{"sub":"MDEyMzQ1Njc4OWFiY2RlZg","exp":1900000000,"since":1}',
    '{"account":"admin","exp":1900000000}',
  ],
  http: () => [
    ...[...writes, ...reads].map(line),
    `GET /api/watch?node=${poll}&node=%70 HTTP/1.1\r\nHost: a\r\nLast-Event-ID: 1\r\nX-Forwarded-For: [::1]:1, 10.0.0.1\r\n\r\n`,
    "POST /api/polls HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\nExpect: 100-continue\r\nIdempotency-Key: a\r\n\r\n2\r\n{}\r\n0\r\nVia: a\r\n\r\n",
    "HEAD / HTTP/1.0\r\nAccept-Encoding: br;q=0, gzip\r\nConnection: keep-alive\r\n\r\n\r\nOPTIONS http://[::1]:1/api/polls HTTP/1.1\r\nHost: a\r\n\r\n",
    `HEAD /api/polls/${ranked}/audit HTTP/1.1\r\nHost: a\r\n\r\nGET /socketcluster/ HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n`,
  ],
  socket: () => [
    ...writes.map((write) => JSON.stringify(asPacket(write, true))),
    ...packets.flatMap((group) => [JSON.stringify(group), group.map((packet) => JSON.stringify(packet)).join("\n")]),
    Buffer.concat([
      frame(0x01, '{"event":'),
      frame(0x89, "ping"),
      frame(0x80, '"x","cid":2}'),
      frame(0x88, "\x03\x7f"),
    ]),
  ],
  pair: () =>
    [
      [frame(0x01, [0xe2]), shout("é"), frame(0x80, ""), shout("b")],
      [
        frame(0x01, '{"event":"'),
        frame(0x02, '{"cid":3,'),
        frame(0x89, "a"),
        frame(0x80, '"event":"b"}'),
        frame(0x80, 'a","cid":4}'),
      ],
      [shout("a").subarray(0, 3), shout("b").subarray(0, 9), shout("a").subarray(3), shout("b").subarray(9)],
      [
        frame(0x81, '[{"event":"\\ud83d","cid":2},{"event":"a","cid":3},1e999]'),
        shout("b"),
        frame(0x88, "\x03\x7f"),
        shout("c"),
      ],
    ].map((turns) => Buffer.concat(turns.map((bytes, turn) => piece(turn % 2, bytes)))),
  bus: () =>
    [
      ...writes.map((write) => asPacket(write, false)),
      ...packets,
      [
        [1, 0, 1, 0, ""],
        [
          [0, poll, 1, 0, voterId, 0, voterId, ""],
          "a",
          { query: "me" },
          [1, "", 0, 8, "", 0, "", ""],
          null,
          { nodes: voterId },
        ],
      ],
    ].map((message) => encode(message, { ignoreUndefined: true })),
};
