// HTTP/1.1 as RFC 9110 and RFC 9112 have it. tests/gateway/request_test.cpp has the parser's table.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { serverFor } from "./fixtures.js";
import { eventually, startServer } from "./harness.js";
import { createPoll, lunch } from "./polls.js";
import { exchange, openWire, request } from "./wire.js";

let server;
before(async () => (server = await startServer({ args: ["--gateways", "1"] })));
after(() => server.stop());

const last = request("GET /healthz", ["Connection: close"]);
const withBody = (start, body, fields = []) => request(start, [...fields, `Content-Length: ${body.length}`], body);
const statusesOf = async (bytes) => (await exchange(server, bytes)).statuses();

describe("HTTP", { concurrency: true, timeout: 30_000 }, () => {
  test("a trailer can't give a ballot another address", async () => {
    const poll = await createPoll(server, { voting: "address" });
    async function vote(trailer) {
      const fields = [`Authorization: Bearer ${await server.voter()}`, "X-Forwarded-For: 192.0.2.1"];
      const body = `e\r\n{"choice":[0]}\r\n0\r\nX-Forwarded-For: ${trailer}\r\n\r\n`;
      const ballot = request(`POST /api/polls/${poll.id}/votes`, [...fields, "Transfer-Encoding: chunked"], body);
      return (await statusesOf(ballot + last))[0];
    }
    assert.deepEqual([await vote("192.0.2.2"), await vote("192.0.2.3")], [200, 409]);
  });

  test("a body in an unknown coding never runs as a request", async () => {
    assert.deepEqual(await statusesOf(request("POST /api/voters", ["Transfer-Encoding: gzip"], last)), [400]);
  });

  test("a target may be a URL, and empty lines may come before a request", async () => {
    assert.deepEqual(await statusesOf(request(`GET ${server.url}/api/server`) + last), [200, 200]);
    assert.deepEqual(await statusesOf(`\r\n${withBody("POST /api/voters", "{}")}\r\n${last}`), [201, 200]);
  });

  test("HTTP/1.1 needs a Host", async () => {
    assert.deepEqual(await statusesOf(`GET /healthz HTTP/1.1\r\n\r\n${last}`), [400]);
  });

  test("a response has the date", async () => {
    const date = (await server.api("GET", "/api/nothing")).headers.get("date");
    assert.equal(new Date(date).toUTCString(), date);
    assert.ok(Math.abs(Date.now() - new Date(date)) < 60_000);
  });

  test("only HTTP/1.1 is told to continue", async () => {
    const head = request("POST /api/voters", ["Expect: 100-continue", "Content-Length: 2", "Connection: close"]);
    const wire = await openWire(server);
    await wire.send(head);
    await wire.until(/100 Continue/);
    await wire.send("{}");
    await wire.until(/201 Created/);
    assert.deepEqual(await statusesOf(`${head.replace("HTTP/1.1", "HTTP/1.0")}{}`), [201]);
  });

  test("another site can read every refusal of an API request, also under the public path", async (t) => {
    const site = await serverFor(t, { args: ["--public-url", "https://example.org/live/"] });
    const cases = [
      [request("POST /api/polls", ["Content-Length: 300000"]), 413],
      [request(`GET /api/nodes/${"x".repeat(20_000)}`), 414],
      [request("GET /live/api/server", [`Cookie: ${"x".repeat(20_000)}`]), 431],
      [request("GET /live/api/server", ["Authorization: Bearer a.b.c", "Connection: close"]), 401],
    ];
    for (const [bytes, status] of cases) {
      const wire = await exchange(site, bytes);
      assert.match(wire.text, /\r\nAccess-Control-Allow-Origin: \*\r\n/);
      assert.deepEqual(wire.statuses(), [status]);
    }
  });

  test("HEAD has no body and keeps the connection, for an export and an event stream too", async () => {
    const poll = await createPoll(server);
    const paths = [`/api/polls/${poll.id}/audit`, `/api/watch?node=${poll.id}`, `/api/polls/${poll.id}/ballots.csv`];
    const heads = [...paths, "/"].map((path) => request(`HEAD ${path}`, [`Authorization: Bearer ${poll.hostKey}`]));
    const { text } = await exchange(server, heads.join("") + last);
    assert.deepEqual(
      text.split("\r\n\r\n").map((part) => part.split("\r\n")[0]),
      [...Array(5).fill("HTTP/1.1 200 OK"), '{"alive":true}'],
    );
  });

  test("a path that has only other methods names them", async () => {
    const answerTo = async (method, path) => {
      const { status, headers } = await server.api(method, path);
      return [status, headers.get("allow")];
    };
    assert.deepEqual(await answerTo("GET", "/api/voters"), [405, "POST"]);
    assert.deepEqual(await answerTo("POST", "/"), [405, "GET, HEAD"]);
    assert.deepEqual(await answerTo("PUT", "/api/polls/x"), [405, "GET, HEAD, PATCH, DELETE"]);
    assert.deepEqual(await answerTo("BREW", "/api/polls"), [501, null]);
    assert.deepEqual(await statusesOf(request("OPTIONS *") + last), [204, 200]);
  });

  test("a client that closes its own half still gets every answer", async () => {
    const poll = await createPoll(server);
    const create = withBody("POST /api/polls", JSON.stringify(lunch));
    const audit = request(`GET /api/polls/${poll.id}/audit`);
    for (const [bytes, statuses, ending] of [
      [create, [201], "}"],
      [create + audit, [201, 200], "\r\n0\r\n\r\n"],
      [`${create}${create}GET /cut`, [201, 201], "}"],
    ]) {
      const wire = await openWire(server);
      wire.socket.end(bytes);
      assert.equal(await wire.ended, "end");
      assert.deepEqual(wire.statuses(), statuses);
      assert.ok(wire.text.endsWith(ending));
    }
  });

  test("an EventSource is told to come back after a refusal that will pass, and keeps its id", async (t) => {
    const site = await serverFor(t, { args: ["--gateways", "1", "--address-connections", "1"] });
    const poll = await createPoll(site);
    async function watch(node, ...fields) {
      const wire = await openWire(site);
      await wire.send(request(`GET /api/watch?node=${node}`, fields));
      await wire.until(/\r\n\r\n./);
      return wire.text;
    }
    const [visitor, browser] = ["X-Forwarded-For: 192.0.2.1", "Accept: text/event-stream"];
    assert.match(await watch(poll.id, visitor, browser, "Last-Event-ID: 7"), /\r\nretry: 1000\nid: 7\n\n/);
    assert.match(await watch(poll.id, visitor, browser), /^HTTP\/1.1 200 [^]*event-stream[^]*\r\nretry: \d+\n: .*\n$/);
    assert.match(await watch(poll.id, visitor), /^HTTP\/1.1 429 /);
    assert.match(await watch("pMissingMissing1", browser), /^HTTP\/1.1 404 /);
  });

  test("an event stream goes on for a client that closes its own half, and ends for one that leaves", async (t) => {
    const site = await serverFor(t, { args: ["--gateways", "1"] });
    const poll = await createPoll(site);
    const [staying, leaving] = [await openWire(site), await openWire(site)];
    for (const wire of [staying, leaving]) await wire.send(request(`GET /api/watch?node=${poll.id}`));
    for (const wire of [staying, leaving]) await wire.until(/Lunch/);
    staying.socket.end();
    await staying.until(/\n:\n/);
    await poll.edit({ title: "Dinner?" });
    for (const wire of [staying, leaving]) await wire.until(/Dinner/);
    const descriptors = () => readdirSync(`/proc/${site.gatewayPid(0)}/fd`).length;
    const open = descriptors();
    leaving.disconnect();
    await eventually(() => descriptors() < open, 3000);
  });
});
