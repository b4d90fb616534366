import assert from "node:assert/strict";
import { test } from "node:test";
import { proxiedServerFor } from "../system/deployed.js";
import { eventually, sleep, watch } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

test("sockets and an event stream outlast nginx's timeouts of 60 s, and hear a ballot after 70 idle seconds", async (t) => {
  const { server, listen, connect } = await proxiedServerFor(t);
  const poll = await createPoll(server);
  const tally = `${poll.id}/tally`;
  await poll.counted(0);
  const stream = await listen(`api/watch?node=${tally}`);
  const sockets = await Promise.all(
    [2, 1].map((protocolVersion) => connect({ protocolVersion, autoReconnect: false })),
  );
  const watchers = await Promise.all(sockets.map((socket) => watch(socket, tally)));

  await sleep(70_000);

  for (const socket of sockets) assert.equal(socket.state, socket.OPEN);
  await poll.cast({ choice: [1] });
  for (const watcher of watchers) await watcher.until(({ voters }) => voters === 1);
  await eventually(() => stream.text.includes('"voters":1'));
});
