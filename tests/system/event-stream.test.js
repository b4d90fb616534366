// GET /api/watch, CORS and the OpenAPI description.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { createBoard } from "./boards.js";
import { createCanvas } from "./canvases.js";
import { watchEvents } from "./clients.js";
import { programFor } from "./fixtures.js";
import { eventually, root, startServer } from "./harness.js";
import { range } from "./numbers.js";
import { createPoll } from "./polls.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

test("curl -N follows several nodes on one stream", async (t) => {
  const poll = await createPoll(server);
  const url = `${server.url}/api/watch?node=${poll.id}&node=${poll.id}/tally`;
  const curl = programFor(t, "curl", ["-sN", "--noproxy", "*", url]);
  await eventually(() => curl.output.match(/"snapshot":true/g).length === 2);
  await poll.edit({ title: "Two\nlines" });
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [1] }, await server.voter());
  await eventually(() => curl.output.includes('"title":"Two\\nlines"') && curl.output.includes('"counts":[0,1,0]'));
});

test("a stream shows what its bearer may see, and afresh when that changes", async () => {
  const poll = await createPoll(server, { results: "afterVote" });
  const [tally, token] = [`${poll.id}/tally`, await server.voter()];
  const [stranger, voter, host] = await Promise.all(
    [undefined, token, poll.hostKey].map((bearer) => watchEvents(server, [tally], { token: bearer })),
  );
  assert.equal(host.response.headers["content-type"], "text/event-stream");
  await server.ok("POST", `/api/polls/${poll.id}/votes`, { choice: [0] }, token);
  await eventually(() => [voter, host].every((stream) => stream.fieldsOf(tally).counts[0] === 1));
  await eventually(() => stranger.fieldsOf(tally).voters === 1);
  assert.deepEqual(stranger.fieldsOf(tally), { voters: 1 });
  assert.deepEqual(voter.messages[0].fields, { voters: 0 });
});

test("the text of a held or a removed post reaches the host's stream, and no other reader's", async () => {
  const [board, other] = [await createBoard(server, { approval: true }), await createBoard(server)];
  const [author, voter] = await server.voters(2);
  const held = await board.post(author, "SECRET draft", { name: "SECRET name" });
  const [removed, edited] = [await board.post(author, "SECRET insult"), await board.post(author, "Polite")];
  for (const post of [removed, edited]) await board.rule(post, { approved: true });
  const reply = await board.post(board.hostKey, "This keeps its parent in the listings", { parent: removed });
  await board.rule(removed, { removed: true });
  const listings = ["new", "top", "open", "approved"].map((sort) => `${board.id}/${sort}`);
  const nodes = [held, removed, edited, reply, board.id, `${board.id}/tally`, `${removed}/tally`, ...listings];
  async function listen(options, wanted = nodes) {
    const stream = await watchEvents(server, wanted, options);
    await eventually(() => wanted.every((node) => stream.of(node).length > 0));
    return stream;
  }
  const host = await listen({ token: board.hostKey });
  const early = [await listen(), await listen({ token: voter })];
  const resuming = { token: voter, headers: { "last-event-id": early[1].lastId } };
  // An author may read their own post while it is held, but not once it is removed.
  const own = await listen({ token: author }, [removed]);

  await board.change(author, held, { text: "SECRET revision" });
  await board.change(author, edited, { text: "SECRET edit" });
  await eventually(() => host.fieldsOf(edited).text === "SECRET edit");
  const late = [await listen(resuming), await listen({ query: "&since=0" })];
  const readers = [...early, ...late];
  for (const post of [held, edited]) await board.rule(post, { removed: true });
  await eventually(() =>
    [host, ...readers].every((stream) => [held, edited].every((post) => stream.fieldsOf(post).status === "removed")),
  );

  for (const word of ["draft", "name", "insult", "revision", "edit"]) assert.ok(host.text.includes(`SECRET ${word}`));
  for (const stream of [...readers, own, await listen({ token: author })]) assert.doesNotMatch(stream.text, /SECRET/);
  for (const stream of early) assert.match(stream.text, /Polite/);
  const statusOf = async (node, token) => (await watchEvents(server, [node], { token })).response.statusCode;
  for (const queue of ["held", "removed"]) assert.equal(await statusOf(`${board.id}/${queue}`, author), 404);
  assert.equal(await statusOf(held, other.hostKey), 403);
});

test("a stream that can't be had is an ordinary error", async () => {
  const [poll, other] = [await createPoll(server), await createPoll(server)];
  const statusOf = async (query, token) => (await server.api("GET", `/api/watch?${query}`, { token })).status;
  assert.equal(await statusOf(""), 400);
  assert.equal(await statusOf(`node=${poll.id}&since=x`), 400);
  assert.equal(await statusOf(`node=${poll.id}&node=pMissingMissing1`), 404);
  assert.equal(await statusOf(`node=${poll.id}`, other.hostKey), 403);
  const tooMany = range(101).map((number) => `node=p${number}`);
  assert.equal(await statusOf(tooMany.join("&")), 413);
});

test("reconnecting with Last-Event-ID loses no pixel, change or deletion", async () => {
  const canvases = [
    await createCanvas(server, { cooldownSeconds: 0 }),
    await createCanvas(server, { cooldownSeconds: 0 }),
  ];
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

  await Promise.all([paint(canvases[0], 2), paint(canvases[1], 3), kept.edit({ title: "Changed" })]);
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
  const canvas = await createCanvas(server, { cooldownSeconds: 0 });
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
    /\{\s*(?:"(GET|POST|PUT|PATCH|DELETE)",\s+)?"(\/(?:api\/|healthz|readyz|metrics)[^"]*)",/g,
  );
  const inSource = [...rows].map(([, method = "GET", path]) => `${method} ${path.replace(":id", "{id}")}`);
  for (const [, sort, path] of source.matchAll(/(creation|deletion|key_rotation)_route\(\s*"([^"]*)"/g))
    inSource.push(`${sort === "deletion" ? "DELETE" : "POST"} ${path.replace(":id", "{id}")}`);
  const described = Object.entries(api.paths).flatMap(([path, operations]) =>
    Object.keys(operations).map((method) => `${method.toUpperCase()} ${path}`),
  );
  assert.deepEqual(described.sort(), inSource.sort());
  assert.ok(described.includes("POST /api/polls/{id}/votes"));
  assert.match((await server.api("GET", "/api/nothing")).body.error.message, /no route/);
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
