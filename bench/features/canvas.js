// A canvas with a large audience, with none, and with everyone loading its image at once.
import { createCanvas } from "../../tests/system/canvases.js";
import { crowd, download, withServer } from "../tools.js";
import { flood, painting } from "../workloads.js";

async function watched(server) {
  // Each watcher paints every ten seconds.
  const canvas = await createCanvas(server, { cooldownSeconds: 5 });
  const { perSecond, lastScreenMs, lastScreenP99Ms } = await crowd(server, {
    ...painting(canvas.id),
    sockets: 10_000,
    subscribe: canvas.channel,
    watchKey: '/pixels","seq":',
    answerKey: '"data":{"seq":',
    rate: 1000,
    seconds: 20,
  });
  return [
    { name: "10,000 watchers: placements", value: perSecond, unit: "/s", target: "1,000 offered" },
    { name: "10,000 watchers: a placement to the last screen, median", value: lastScreenMs, unit: "ms" },
    { name: "10,000 watchers: the same, p99", value: lastScreenP99Ms, unit: "ms", target: "under 1,000" },
  ];
}

async function unwatched(server) {
  const canvas = await createCanvas(server, { cooldownSeconds: 0 });
  for (let y = 0; y < 1000; y += 50) await canvas.fill(0, y, 1000, 50, "#808080");
  const { perSecond } = await flood(server, 2_000_000, painting(canvas.id));

  const startMs = performance.now();
  const loads = await Promise.all(Array.from({ length: 1000 }, () => download(server, `${canvas.path}/image.png`)));
  const loadMs = performance.now() - startMs;
  // The header counts from 1 in each gateway, and this is its only canvas.
  const encodings = Math.max(...loads.map((headers) => Number(headers["plenum-encoding"])));
  return [
    { name: "no watchers: placements", value: perSecond, unit: "/s", target: "100,000" },
    { name: "1,000 load the fully painted image: encodings", value: encodings, target: "1" },
    { name: "1,000 load it: until the last has it", value: loadMs, unit: "ms" },
    { name: "its size", value: loads[0]["content-length"] / 1e6, unit: "MB" },
  ];
}

export default async function measure() {
  return [...(await withServer(watched)), ...(await withServer(unwatched))];
}
