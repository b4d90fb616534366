import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { createCanvas, follow, hexColor, loadImage, messagesIn, replay, watchBare } from "./canvases.js";
import { eventually, put, sleep, stages, startServer, watch } from "./harness.js";
import { randomBelow } from "./numbers.js";
import { createRoom } from "./rooms.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const firstMessage = async (canvas, data) => {
  const { messages } = await watch(await server.connect(), `${canvas.id}/pixels`, data);
  return eventually(() => messages[0]);
};

test("a since replays the newest colour of what came after, and an unusable one leads to the image", async () => {
  const canvas = await createCanvas(server, { width: 256, height: 256 });
  const { seq } = await canvas.fill(0, 0, 2, 1, "#111111");
  await canvas.fill(1, 0, 2, 1, "#222222");
  await canvas.fill(2, 0, 1, 1, "#333333");
  const replay = await firstMessage(canvas, { since: seq });
  assert.deepEqual([replay.snapshot, replay.fields], [false, { 1: "#222222", 2: "#333333" }]);

  await canvas.image();
  for (const color of ["#444444", "#555555"]) await canvas.fill(0, 0, 256, 256, color);
  for (const data of [{}, { since: seq }, { since: seq + 1e6 }]) {
    const message = await firstMessage(canvas, data);
    assert.equal(message.snapshot, true);
    assert.equal((await loadImage(message.image)).colorAt(255, 255), "#555555");
  }
});

test("the largest canvas can be painted to its last pixel", async () => {
  const canvas = await createCanvas(server, { width: 4096, height: 4096 });
  await canvas.fill(4095, 0, 1, 4096, "#123456");
  const image = await canvas.image();
  assert.deepEqual([image.colorAt(4095, 0), image.colorAt(4095, 4095)], ["#123456", "#123456"]);
  assert.equal(image.colorAt(4094, 4095), "#FFFFFF");
});

test("many who load the image at once share one encoding, which a deletion puts out of reach", async () => {
  const canvas = await createCanvas(server);
  await canvas.fill(0, 0, 60, 1000, "#00AA00");
  const load = (query = "") => server.api("GET", `${canvas.path}/image.png${query}`);
  const responses = await Promise.all(Array.from({ length: 100 }, () => load()));
  assert.ok(responses.every(({ status, headers }) => status === 200 && headers.get("plenum-encoding")));
  assert.equal(new Set(responses.map(({ headers }) => headers.get("plenum-encoding"))).size, 1);
  assert.equal((await load("?seq=soon")).status, 400);

  const pixels = await watch(await server.connect(), `${canvas.id}/pixels`);
  await canvas.asHost("DELETE", "");
  assert.equal((await load()).status, 404);
  await pixels.until((_, { messages }) => messages.at(-1)?.deleted);
});

test("a room's canvas has no image for the audience until it is shown", async () => {
  const room = await createRoom(server);
  const id = await room.add({ type: "canvas", title: "Wall" });
  const load = async (token) => (await server.api("GET", `/api/canvases/${id}/image.png`, { token })).status;
  assert.deepEqual([await load(room.hostKey), await load()], [200, 404]);
});

test("clients that join during heavy painting, across a kill of each stage, end equal to the image", async () => {
  const side = 300;
  const canvas = await createCanvas(server, { width: side, height: side, cooldownSeconds: 0 });
  let painting = true;
  let accepted = 0;
  async function keepPainting(socket) {
    const dot = () => ({ x: randomBelow(side), y: randomBelow(side), color: hexColor(randomBelow(1 << 24)) });
    while (painting) {
      const outcomes = await Promise.allSettled(Array.from({ length: 100 }, () => canvas.paintOn(socket, dot())));
      accepted += outcomes.filter(({ status }) => status === "fulfilled").length;
      await sleep(20);
    }
  }
  const painters = [keepPainting(await server.connect()), keepPainting(await server.connect())];
  const joining = [];
  for (const stage of stages) {
    for (let count = 0; count < 4; count++) {
      joining.push(sleep(randomBelow(600)).then(async () => follow(await server.connect(), canvas)));
    }
    await sleep(300);
    await server.kill(stage);
    const goal = accepted + 1000;
    await eventually(() => accepted > goal);
    await server.ready();
  }
  const followers = await Promise.all(joining);
  painting = false;
  await Promise.all(painters);

  // The history is an account of the canvas that shares no code with the image or the stream.
  const image = await canvas.newestImage();
  const rows = (await canvas.asHost("GET", "/history.csv")).split("\r\n").slice(1, -1);
  const last = new Map(rows.map((row) => row.split(",")).map(([, , , x, y, color]) => [`${x} ${y}`, [+x, +y, color]]));
  assert.ok(rows.length >= accepted);
  for (const [x, y, color] of last.values()) assert.equal(image.colorAt(x, y), color);
  await eventually(() => followers.every(({ picture }) => picture.data.equals(image.data)));
});

test("a reader that stops is skipped, holds nobody up, and catches up with the newest colours", async () => {
  const canvas = await createCanvas(server, { width: 256, height: 128 });
  const start = await canvas.image();
  const slow = [];
  const socket = await watchBare(server, canvas, start.seq, (frame) => slow.push(frame));
  await eventually(() => messagesIn(slow).length);
  socket.pause();
  const brisk = await follow(await server.connect(), canvas);
  const rounds = 30;
  for (let round = 1; round <= rounds; round++) {
    await canvas.fill(0, 0, 256, 128, hexColor(round));
    await eventually(() => brisk.picture.colorAt(255, 127) === hexColor(round));
  }

  socket.resume();
  await eventually(() => messagesIn(slow.slice(-1)).at(-1)?.seq >= brisk.picture.seq);
  socket.terminate();
  assert.ok(messagesIn(slow).length < rounds, "every message was kept for the slow reader");
  assert.ok((await replay(start, slow)).data.equals(brisk.picture.data));
});

test("changes too many for one message send a watcher to the image, and leave its socket open", async () => {
  const canvas = await createCanvas(server);
  const socket = await server.connect();
  const socketId = socket.id;
  const follower = await follow(socket, canvas);
  await eventually(() => socket.isSubscribed(canvas.channel));
  const host = await server.connect({ ackTimeout: 60_000 });
  const fill = (y) => {
    const body = { x: 0, y, width: 1000, height: 50, color: "#101010" };
    return put(host, "POST", `${canvas.path}/fills`, body, canvas.hostKey);
  };
  // While storage is stopped the fills pile up, so they are committed together.
  await server.kill("storage", "SIGSTOP");
  const fills = Promise.all(Array.from({ length: 20 }, (_, strip) => fill(strip * 50)));
  await sleep(100);
  await server.kill("storage", "SIGCONT");
  await fills;
  await eventually(() => follower.picture.data.every((byte, index) => index % 4 === 3 || byte === 0x10));
  assert.equal(socket.id, socketId);
});
