// plenum tail while both of a machine's gateways fail at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { programFor, serverFor } from "../system/fixtures.js";
import { binary, eventually, sleep } from "../system/harness.js";
import { assertConsecutive } from "../system/messages.js";
import { createPoll } from "../system/polls.js";

/** A tail that follows gateway 1 and knows of gateway 0 too. `edit` makes a diff, and `check` waits for the last. */
async function followSecondGateway(t) {
  const server = await serverFor(t, { args: ["--gateways", "2"] });
  const poll = await eventually(() => createPoll(server));
  const signal = (index, name) => process.kill(server.gatewayPid(index), name);
  signal(0, "SIGSTOP");
  const tail = programFor(t, binary, ["tail", "poll/diff", "--data", server.data]);
  await eventually(() => tail.errors);
  signal(0, "SIGCONT");
  await sleep(300);

  let edits = 0;
  const edit = () => eventually(() => poll.edit({ title: `Title ${++edits}` }));
  async function check() {
    await eventually(() => tail.output.includes(`"Title ${edits}"`)).catch(() => assert.fail(tail.errors));
    assertConsecutive(tail.lines());
  }
  await edit();
  await check();
  return { server, tail, signal, edit, check };
}

test("it prints each diff once when it hears of one restart before the other", async (t) => {
  const { server, tail, signal, edit, check } = await followSecondGateway(t);
  process.kill(tail.pid, "SIGSTOP");
  const killed = server.pidsOf("gateway");
  for (const pid of killed) process.kill(pid, "SIGKILL");
  await eventually(() => server.pidsOf("gateway").filter((pid) => !killed.includes(pid)).length === 2);
  await edit();
  await sleep(600);
  // Its overdue heartbeats are lost, and it has reconnected to both before the next are due.
  process.kill(tail.pid, "SIGCONT");
  await sleep(300);
  signal(0, "SIGSTOP");
  await sleep(800);
  // Gateway 0 answers all that it was sent before tail can learn of its restart.
  process.kill(tail.pid, "SIGSTOP");
  signal(0, "SIGCONT");
  await sleep(500);
  process.kill(tail.pid, "SIGCONT");
  await sleep(300);
  await edit();
  await check();
});

test("it outlasts a subscription that a stalled gateway never answers", async (t) => {
  const { signal, edit, check } = await followSecondGateway(t);
  signal(1, "SIGSTOP");
  await sleep(1500);
  signal(0, "SIGSTOP");
  await sleep(5000);
  for (const index of [0, 1]) signal(index, "SIGCONT");
  await sleep(9000);
  await edit();
  await check();
});
