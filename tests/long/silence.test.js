// What takes a minute of silence to show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { plainSocket, watchEvents } from "../system/clients.js";
import { serverFor } from "../system/fixtures.js";
import { eventually, subscribe } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

test("a silent socket leaves presence, while idle streams and stock clients of both versions are kept alive", async (t) => {
  const server = await serverFor(t);
  const poll = await createPoll(server);
  const channel = `poll/presence/${poll.id}`;
  const stream = await watchEvents(server, [poll.id]);
  const clients = [await server.connect({ protocolVersion: 2 }), await server.connect({ protocolVersion: 1 })];
  const ids = clients.map(({ id }) => id);
  const [seat] = await Promise.all(clients.map((client) => subscribe(client, channel)));
  const silent = await plainSocket(server);
  await silent.subscribe(channel);
  await eventually(() => seat.messages.at(-1).count === 3);
  silent.ws.pause();
  await eventually(() => seat.messages.at(-1).count === 2, 60_000);
  await Promise.all(clients.map((client) => client.invokePublish("poll/get", { node: poll.id })));
  assert.deepEqual(
    clients.map(({ id }) => id),
    ids,
  );
  assert.ok(stream.text.endsWith("\n\n:\n\n:\n\n:\n\n"));
});
