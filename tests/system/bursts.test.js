// More work for the tabulator and the indexer, in one instant, than a bus socket queues messages.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get } from "node:http";
import { test } from "node:test";
import { serverFor } from "./fixtures.js";
import { createPoll } from "./polls.js";
import { createRoom } from "./rooms.js";

const audience = 3000;

test("a whole audience can ask at once for a standing, a proof or a page of posts", async (t) => {
  const server = await serverFor(t);
  const agent = new Agent({ keepAlive: true, maxFreeSockets: audience });
  t.after(() => agent.destroy());
  const headers = { authorization: `Bearer ${await server.voter()}` };
  const ask = (path) => get(server.url + path, { agent, headers });
  async function statusOf(request) {
    const [response] = await once(request, "response");
    await once(response.resume(), "end");
    return response.statusCode;
  }
  await Promise.all(Array.from({ length: audience }, () => statusOf(ask("/healthz"))));

  const room = await createRoom(server);
  const poll = await createPoll(server);
  await poll.relay(await server.connect(), 256);
  const board = await server.ok("POST", "/api/boards", { title: "Board" });
  const paths = [`${room.path}/standing`, `${poll.path}/consistency?from=256`, `/api/boards/${board.id}/posts`];
  for (const path of paths) {
    // The requests gather while the gateway is paused.
    const pid = await server.kill("gateway", "SIGSTOP");
    const requests = Array.from({ length: audience }, () => ask(path));
    await Promise.all(requests.map((request) => once(request, "finish")));
    process.kill(pid, "SIGCONT");
    assert.deepEqual([...new Set(await Promise.all(requests.map(statusOf)))], [200], path);
  }
});
