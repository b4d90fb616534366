import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryBytes } from "../../bench/tools.js";
import { createCanvas, follow, hexColor, replay, watchBare } from "../system/canvases.js";
import { plainSocket } from "../system/clients.js";
import { serverFor } from "../system/fixtures.js";
import { eventually, sleep, watch } from "../system/harness.js";
import { randomBelow } from "../system/numbers.js";

test("10 of 1,000 sockets stop reading a busy canvas for a minute, and then catch up", async (t) => {
  const server = await serverFor(t);
  const canvas = await createCanvas(server, { width: 300, height: 300, cooldownSeconds: 0 });
  const start = await canvas.image();
  const reference = await follow(await server.connect(), canvas);

  const readers = [];
  t.after(() => readers.forEach(({ socket }) => socket.terminate()));
  /** A slow reader keeps its messages. The others would fill this process, so they keep only their seq. */
  async function join(reader, since) {
    reader.socket = await watchBare(server, canvas, since, (frame) => {
      reader.seq = Number(/"seq":(\d+)/.exec(frame.toString("latin1", 0, 400))?.[1] ?? reader.seq);
      reader.frames?.push(frame);
    });
  }
  for (let index = 0; index < 1000; index++) {
    readers.push(index < 10 ? { frames: [], picture: await canvas.image() } : {});
    await join(readers[index], start.seq);
  }
  await eventually(() => readers.every(({ seq }) => seq >= start.seq));
  const [slow, brisk] = [readers.slice(0, 10), readers.slice(10)];
  for (const { socket } of slow) socket.pause();

  // About 10 MB for each reader, which is more than the kernel holds for one.
  let seq = 0;
  let halfwayBytes;
  for (let second = 1; second <= 60; second++) {
    const pause = sleep(1000);
    ({ seq } = await canvas.fill(randomBelow(200), randomBelow(200), 100, 100, hexColor(second)));
    await eventually(() => brisk.every((reader) => reader.seq >= seq));
    if (second === 30) halfwayBytes = memoryBytes(server.pidsOf("gateway"));
    await pause;
  }
  const grownBytes = memoryBytes(server.pidsOf("gateway")) - halfwayBytes;
  t.diagnostic(`the gateway had ${halfwayBytes} bytes halfway, and grew by ${grownBytes}`);
  assert.ok(grownBytes < 10e6);

  await eventually(() => reference.picture.seq >= seq);
  for (const reader of slow) {
    // After 50 s without a pong the server closes a socket, and a client then comes back with its seq.
    reader.socket.once("close", () => reader.seq < seq && join(reader, reader.seq)).resume();
    await eventually(() => reader.seq >= seq);
    assert.ok((await replay(reader.picture, reader.frames)).data.equals(reference.picture.data));
  }
});

test("readers who ask for a long replay and never read it are dropped before they fill the memory", async (t) => {
  const site = await serverFor(t, { args: ["--gateways", "1"] });
  const canvas = await createCanvas(site);
  for (const y of [0, 65]) await eventually(() => canvas.fill(0, y, 1000, 65, "#111111"));
  for (let count = 0; count < 600; count++) {
    const socket = await plainSocket(site);
    socket.ws.pause();
    socket.send({ event: "#subscribe", data: { channel: canvas.channel, data: { since: 0 } } });
  }
  const brisk = await watch(await site.connect(), `${canvas.id}/pixels`, { since: 0 });
  await brisk.until((pixels) => Object.keys(pixels).length === 130_000);
  assert.ok(memoryBytes(site.pidsOf("gateway"), "VmHWM") < 2 ** 30, "the gateway took over 1 GB");
});
