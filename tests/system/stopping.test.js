// What a gateway owes its clients when it is told to stop.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { plainSocket } from "./clients.js";
import { serverFor } from "./fixtures.js";
import { eventually } from "./harness.js";
import { createPoll, lunch } from "./polls.js";
import { outcomeOf } from "./refusals.js";
import { openWire, request } from "./wire.js";

const oneGateway = { args: ["--gateways", "1"] };

describe("a gateway that stops", { concurrency: true, timeout: 30_000 }, () => {
  test("answers every request that arrived before the signal, read or not", async (t) => {
    const server = await serverFor(t, oneGateway);
    const poll = await createPoll(server);
    const socket = await plainSocket(server);
    const gateway = await server.kill("gateway", "SIGSTOP");
    const outcomes = [
      socket.publish("poll/vote", { poll: poll.id, choice: [1] }),
      socket.publish("poll/get", { node: poll.id }),
    ].map(outcomeOf);
    const [newcomer, body] = [await openWire(server), JSON.stringify(lunch)];
    await newcomer.send(request("POST /api/polls", [`Content-Length: ${body.length}`], body));
    process.kill(gateway, "SIGINT");
    process.kill(gateway, "SIGCONT");
    assert.deepEqual(await Promise.all(outcomes), ["ok", "ok"]);
    assert.equal(await socket.closed, 4000);
    assert.equal(await newcomer.ended, "end");
    assert.match(newcomer.text, /^HTTP\/1.1 201 [^]*\r\nConnection: close\r\n/);
  });

  test("answers a read that is under way", async (t) => {
    const server = await serverFor(t, oneGateway);
    const poll = await createPoll(server);
    const reader = await openWire(server);
    const storage = await server.kill("storage", "SIGSTOP");
    await reader.send(request("GET /healthz") + request(`GET /api/polls/${poll.id}`));
    await reader.until(/alive/);
    await server.kill("gateway", "SIGTERM");
    await eventually(async () => !(await openWire(server).catch(() => false)));
    process.kill(storage, "SIGCONT");
    await reader.ended;
    assert.deepEqual(reader.statuses(), [200, 200]);
  });

  test("does not reset a client that is still sending, and does not wait long for it", async (t) => {
    const server = await serverFor(t, oneGateway);
    const wire = await openWire(server);
    await wire.send(request("GET /healthz"));
    await wire.until(/alive/);
    const gateway = await server.kill("gateway", "SIGSTOP");
    wire.send("\r\n".repeat(200_000));
    process.kill(gateway, "SIGTERM");
    process.kill(gateway, "SIGCONT");
    assert.equal(await wire.ended, "end");
    await eventually(() => !server.pidsOf("gateway").includes(gateway));
    assert.ifError(await wire.send("\r\n")); // after a reset, the first write fails
  });
});
