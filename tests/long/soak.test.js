// Sockets, event streams and items come and go for 20 minutes (or SOAK_MINUTES), and memory stays flat.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { median, memoryBytes } from "../../bench/tools.js";
import { Voter } from "../system/crowd.js";
import { serverFor } from "../system/fixtures.js";
import { from, sleep, stages } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

const minutes = Number(process.env.SOAK_MINUTES ?? 20);
const MEGABYTE = 1 << 20;

/** One visit, from an address never seen before. Half leave politely, and half just drop the link. */
async function visit(server, poll, number) {
  const headers = from(`10.${(number >> 16) & 255}.${(number >> 8) & 255}.${number & 255}`);
  const voter = new Voter(server, { headers });
  await voter.open();
  for (const channel of [`nodes/${poll.id}/tally`, `presence/${poll.id}`]) {
    await voter.call("#subscribe", { channel: `poll/${channel}` });
  }
  await voter.invokePublish("poll/vote", { poll: poll.id, choice: [number % 3], msgId: "a" });
  const stream = number % 10 === 0 && (await fetch(`${server.url}/api/watch?node=${poll.id}`, { headers }));
  await sleep(Math.random() * 10_000);
  if (stream) await stream.body.cancel();
  if (number % 2 === 0) voter.socket.close();
  else voter.close();
}

test(`memory is flat over ${minutes} minutes of visits`, async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "1"] });
  const pids = stages.map((stage) => server.pidsOf(stage)[0]);
  const descriptors = () => readdirSync(`/proc/${pids[0]}/fd`).length;
  const descriptorsBefore = descriptors();
  const samples = [];
  let visits = 0;
  for (const end = Date.now() + minutes * 60_000; Date.now() < end;) {
    const poll = await createPoll(server);
    const underWay = [];
    while (underWay.length < 500) {
      underWay.push(visit(server, poll, visits++));
      await sleep(20);
    }
    await Promise.all(underWay);
    await server.ok("DELETE", `/api/polls/${poll.id}`, undefined, poll.hostKey);
    samples.push(pids.map((pid) => memoryBytes([pid])));
  }

  const typical = (stage, start, end) =>
    median(samples.slice(samples.length * start, samples.length * end).map((sample) => sample[stage])) / MEGABYTE;
  t.diagnostic(`${visits} visits`);
  stages.forEach((name, stage) => {
    const quarters = [0, 0.25, 0.5, 0.75].map((start) => typical(stage, start, start + 0.25));
    t.diagnostic(`${name}, MB in each quarter: ${quarters.map((size) => size.toFixed(2)).join(" ")}`);
    // The first half is when caches fill: msgIds are kept for ten minutes.
    assert.ok(quarters[3] < quarters[2] + 0.5, name);
  });
  assert.ok(descriptors() < descriptorsBefore + 20);
});
