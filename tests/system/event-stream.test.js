// GET /api/watch, CORS and the OpenAPI description.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { createCanvas, createPoll, range, retitle, watchEvents } from "./channel-support.js";
import { eventually, root, startServer } from "./harness.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const bearer = (token) => ({ headers: { authorization: `Bearer ${token}` } });

test("curl -N follows several nodes on one stream", async (t) => {
  const poll = await createPoll(server);
  const curl = spawn("curl", [
    "-sN",
    "--noproxy",
    "*",
    `${server.url}/api/watch?node=${poll.id}&node=${poll.id}/tally`,
  ]);
  t.after(() => curl.kill());
  let text = "";
  curl.stdout.on("data", (bytes) => (text += bytes));
  await eventually(() => text.match(/"snapshot":true/g).length === 2);
  await retitle(server, poll, "Two\nlines");
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [1] }, await server.voter());
  await eventually(() => text.includes('"fields":{"title":"Two lines"}') && text.includes('"counts":[0,1]'));
});

test("a stream shows what its bearer may see, and afresh when that changes", async () => {
  const poll = await createPoll(server, { results: "afterVote" });
  const [tally, token] = [`${poll.id}/tally`, await server.voter()];
  const [stranger, voter, host] = await Promise.all(
    [{}, bearer(token), bearer(poll.hostKey)].map((options) => watchEvents(server, [tally], options)),
  );
  assert.equal(host.response.headers["content-type"], "text/event-stream");
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, token);
  await eventually(() => [voter, host].every((stream) => stream.fieldsOf(tally).counts[0] === 1));
  await eventually(() => stranger.fieldsOf(tally).voters === 1);
  assert.deepEqual(stranger.fieldsOf(tally), { voters: 1 });
  assert.deepEqual(voter.messages[0].fields, { voters: 0 });
});

test("a stream that can't be had is an ordinary error", async () => {
  const [poll, other] = [await createPoll(server), await createPoll(server)];
  const statusOf = async (query, token) => (await server.api("GET", `/api/watch?${query}`, { token })).status;
  assert.equal(await statusOf(""), 400);
  assert.equal(await statusOf(`node=${poll.id}&since=x`), 400);
  assert.equal(await statusOf(`node=${poll.id}&node=pMissingMissing1`), 404);
  assert.equal(await statusOf(`node=${poll.id}`, other.hostKey), 403);
  assert.equal(
    await statusOf(
      range(101)
        .map((number) => `node=p${number}`)
        .join("&"),
    ),
    413,
  );
});

test("reconnecting with Last-Event-ID loses no pixel, change or deletion", async () => {
  const canvases = [await createCanvas(server), await createCanvas(server)];
  const [kept, doomed] = [await createPoll(server), await createPoll(server)];
  const nodes = [`${canvases[0].id}/pixels`, kept.id, doomed.id, `${canvases[1].id}/pixels`];
  const token = await server.voter();
  const paint = (canvas, x) =>
    server.ok("POST", `/api/canvases/${canvas.id}/pixels`, { x, y: 0, color: "#FF0000" }, token);
  const first = await watchEvents(server, nodes);
  await eventually(() => first.messages.length === 4);
  assert.match(first.of(nodes[0])[0].image, /^http.*image\.png/);
  await paint(canvases[0], 1);
  await eventually(() => first.fieldsOf(nodes[0])[1]);
  first.disconnect();

  await Promise.all([paint(canvases[0], 2), paint(canvases[1], 3), retitle(server, kept, "Changed")]);
  await server.ok("DELETE", `/api/polls/${doomed.id}`, undefined, doomed.hostKey);
  const second = await watchEvents(server, nodes, { headers: { "last-event-id": first.lastId } });
  await eventually(() => nodes.every((node) => second.of(node).length > 0));
  assert.deepEqual([second.fieldsOf(nodes[0]), second.fieldsOf(nodes[3])], [{ 2: "#FF0000" }, { 3: "#FF0000" }]);
  assert.equal(second.fieldsOf(kept.id).title, "Changed");
  assert.equal(second.of(doomed.id)[0].deleted, true);

  const fromStart = await watchEvents(server, [nodes[0]], { query: "&since=0" });
  await eventually(() => Object.keys(fromStart.fieldsOf(nodes[0])).join() === "1,2");
  const garbled = await watchEvents(server, [nodes[0]], { headers: { "last-event-id": "x,-1,," } });
  await eventually(() => garbled.messages[0].image);
});

test("another site may call the API, read its errors and headers, and open a stream", async () => {
  const origin = "https://elsewhere.example";
  const asked = { origin, "access-control-request-method": "PATCH" };
  const preflight = await server.api("OPTIONS", "/api/polls/x", { headers: asked });
  assert.equal(preflight.status, 204);
  assert.match(preflight.headers.get("access-control-allow-methods"), /PATCH/);
  assert.match(preflight.headers.get("access-control-allow-headers"), /Authorization.*Content-Type.*Idempotency-Key/);
  const canvas = await createCanvas(server);
  const image = await server.api("GET", `/api/canvases/${canvas.id}/image.png`, { headers: { origin } });
  const error = await server.api("GET", "/api/nodes/x", { headers: { origin } });
  for (const { headers } of [preflight, image, error]) {
    assert.equal(headers.get("access-control-allow-origin"), "*");
    assert.equal(headers.get("access-control-allow-credentials"), null);
  }
  assert.equal(image.headers.get("access-control-expose-headers"), "*");
  const stream = await watchEvents(server, [canvas.id], { headers: { origin } });
  assert.equal(stream.response.headers["access-control-allow-origin"], "*");
});

const sourcesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? sourcesIn(join(folder, entry.name)) : readFileSync(join(folder, entry.name), "utf8"),
  );

test("the OpenAPI description has every route in the source, and each of its operations is served", async () => {
  const api = await server.ok("GET", "/api/openapi.json");
  const source = ["kinds", "gateway"].flatMap((folder) => sourcesIn(join(root, folder))).join("\n");
  const rows = source.matchAll(
    /\{(?:"(GET|POST|PUT|PATCH|DELETE)",\s+|\.pattern = )?"(\/(?:api\/|healthz|readyz|metrics)[^"]*)",/g,
  );
  const inSource = [...rows].map(([, method = "GET", path]) => `${method} ${path.replace(":id", "{id}")}`);
  const described = Object.entries(api.paths).flatMap(([path, operations]) =>
    Object.keys(operations).map((method) => `${method.toUpperCase()} ${path}`),
  );
  assert.deepEqual(described.sort(), inSource.sort());
  assert.ok(described.includes("POST /api/polls/{id}/votes"));
  for (const [method, path] of described.map((operation) => operation.split(" "))) {
    const { body } = await server.api(method, path.replace("{id}", "pMissingMissing1"));
    assert.doesNotMatch(body.error?.message ?? "", /no route/);
  }
  for (const [, target] of JSON.stringify(api).matchAll(/"\$ref":"#\/([^"]+)"/g)) {
    assert.ok(
      target.split("/").reduce((within, key) => within[key], api),
      target,
    );
  }
  const creation = api.paths["/api/polls"].post;
  const { properties } = creation.requestBody.content["application/json"].schema;
  assert.ok(creation.responses[201] && properties.title && properties.options && properties.closesAt);
});
