import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { createCanvas, WHITE } from "./canvases.js";
import { eventually, from, sleep, startServer, subscribe, watch } from "./harness.js";
import { createRoom } from "./rooms.js";

const [RED, BLACK, BLUE] = ["#FF0000", "#000000", "#0000FF"];

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const painterOf = async (canvas, token) => (await server.ok("GET", `/api/me/${canvas.id}`, undefined, token)).painter;

test("a new canvas is 1000 by 1000 and white, and a pixel reaches watchers and the image", async () => {
  const canvas = await createCanvas(server);
  const { width, height, cooldownSeconds } = await server.ok("GET", canvas.path);
  assert.deepEqual([width, height, cooldownSeconds], [1000, 1000, 300]);
  const blank = await canvas.image();
  assert.deepEqual([blank.width, blank.height, blank.data.every((byte) => byte === 255)], [1000, 1000, true]);

  const pixels = await watch(await server.connect(), `${canvas.id}/pixels`, { since: blank.seq });
  const { status, body } = await canvas.paint(await server.voter(), 999, 2, "#ff45a0");
  assert.equal(status, 200);
  await pixels.until((fields) => fields[2999]);
  assert.deepEqual(pixels.fields, { 2999: "#FF45A0" });
  assert.ok(pixels.messages.every((message) => !message.snapshot));

  await sleep(1100);
  const painted = await canvas.image();
  assert.equal(painted.colorAt(999, 2), "#FF45A0");
  assert.ok(painted.seq >= body.seq);
});

test("a canvas in a room is small and quick unless it says otherwise, and a copy keeps what it has", async () => {
  const room = await createRoom(server);
  await room.add({ type: "canvas", title: "Plain" });
  await room.add({ type: "canvas", title: "Wide", width: 1000, cooldownSeconds: 0 });
  const copy = await room.call("POST", "/copies", {});
  for (const { id, hostKey } of [room, copy]) {
    const { items } = (await server.node(`${id}/console`, hostKey)).fields;
    const canvases = await Promise.all(items.map((item) => server.node(item.id, hostKey)));
    assert.deepEqual(
      canvases.map(({ fields }) => `${fields.width} ${fields.height} ${fields.cooldownSeconds} ${fields.closed}`),
      ["64 36 5 false", "1000 36 0 false"],
    );
  }
});

test("bad pixels are refused by name, and cost no turn", async () => {
  const canvas = await createCanvas(server, { width: 10, height: 5, palette: [RED, BLUE] });
  await assert.rejects(canvas.asHost("PATCH", "", { width: 20 }), { message: /fixed at creation/ });
  const token = await server.voter();
  for (const [x, y, color, cause] of [
    [10, 0, RED, /x runs from 0 to 9/],
    [0, 5, RED, /y from 0 to 4/],
    [-1, 0, RED, /^x must/],
    [0, 0.5, RED, /^y must/],
    [undefined, 0, RED, /x is required/],
    ...["#F00", "FF0000", "#-F0000", "#FF00GG", 255, null].map((wrong) => [0, 0, wrong, /^color must/]),
    [0, 0, BLACK, /not in this canvas's palette/],
  ]) {
    const { status, body } = await canvas.paint(token, x, y, color);
    assert.equal(status, 400);
    assert.match(body.error.message, cause);
  }
  assert.equal((await canvas.paint(undefined, 0, 0, RED)).status, 401);
  assert.equal((await server.api("DELETE", `${canvas.path}-1`, { token: canvas.hostKey })).status, 404);
  await canvas.asHost("PATCH", "", { palette: null });
  assert.equal((await canvas.paint(token, 9, 4, BLACK)).status, 200);
});

test("of two tabs that paint at once one lands, and the wait outlasts a restart and follows the setting", async () => {
  const canvas = await createCanvas(server, { width: 4, height: 1 });
  const token = await server.voter();
  const tabs = [await server.connect({ token }), await server.connect({ token })];
  const outcomes = await Promise.allSettled(tabs.map((tab, x) => canvas.paintOn(tab, { x, y: 0, color: RED })));
  assert.deepEqual(outcomes.map(({ reason }) => reason?.name).sort(), ["Cooldown", undefined]);
  const image = await canvas.newestImage();
  assert.deepEqual([image.colorAt(0, 0), image.colorAt(1, 0)].sort(), [RED, WHITE]);

  await server.restart();
  const { status, body } = await canvas.paint(token, 2, 0, RED);
  assert.deepEqual([status, body.error.name], [429, "Cooldown"]);
  const me = await server.ok("GET", `/api/me/${canvas.id}`, undefined, token);
  assert.equal(me.readyAtMs - me.paintedAtMs, 300_000);
  assert.ok(me.retryAfterMs > 200_000 && me.retryAfterMs <= body.error.retryAfterMs);

  await canvas.asHost("PATCH", "", { cooldownSeconds: 0.001 });
  assert.equal((await canvas.paint(token, 2, 0, RED)).status, 200);
  await canvas.asHost("PATCH", "", { cooldownSeconds: 600 });
  assert.ok((await canvas.paint(token, 3, 0, RED)).body.error.retryAfterMs > 500_000);
});

test("a repeated pixel gets its first answer, and does not cover later work", async () => {
  const canvas = await createCanvas(server, { width: 1, height: 1 });
  const [first, second] = await server.voters(2);
  const answer = await canvas.paint(first, 0, 0, RED, { "idempotency-key": "a" });
  await canvas.paint(second, 0, 0, BLUE);
  assert.deepEqual((await canvas.paint(first, 0, 0, RED, { "idempotency-key": "a" })).body, answer.body);
  assert.equal((await canvas.newestImage()).colorAt(0, 0), BLUE);
});

test("1,000 identities from one address paint, and no more until the host allows it", async () => {
  const canvas = await createCanvas(server, { width: 100, height: 100 });
  const paintAsNew = async (address, pixel) =>
    (await canvas.paint(await server.voter(), pixel % 100, Math.floor(pixel / 100), RED, from(address))).status;
  const statuses = [];
  while (statuses.length < 1050) {
    const round = Array.from({ length: 50 }, (_, index) => paintAsNew("198.51.100.7", statuses.length + index));
    statuses.push(...(await Promise.all(round)));
  }
  assert.deepEqual(statuses, [...Array(1000).fill(200), ...Array(50).fill(403)]);
  assert.equal(await paintAsNew("198.51.100.8", 2000), 200);
  await canvas.asHost("PATCH", "", { maxVotersPerAddress: 2000 });
  assert.equal(await paintAsNew("198.51.100.7", 2001), 200);
});

test("a frozen canvas takes no pixels, while its host can still fill and erase", async () => {
  const canvas = await createCanvas(server, { width: 300, height: 300, palette: [RED] });
  const token = await server.voter();
  await canvas.asHost("PATCH", "", { closed: true });
  assert.equal((await canvas.paint(token, 0, 0, RED)).body.error.name, "Closed");
  await canvas.fill(1, 1, 3, 2, BLUE);
  await canvas.fill(2, 0, 1, 2, null);
  await assert.rejects(canvas.fill(299, 0, 2, 1, BLUE), { name: "InvalidInput" });
  await assert.rejects(canvas.fill(0, 0, 300, 300, BLUE), { name: "TooLarge", message: /65536/ });
  await assert.rejects(canvas.fill(0, 0, 1, 1, undefined), { name: "InvalidInput" });
  const image = await canvas.newestImage();
  const rows = [0, 1, 2, 3].map((y) => [0, 1, 2, 3, 4].map((x) => (image.colorAt(x, y) === BLUE ? "B" : ".")).join(""));
  assert.deepEqual(rows, [".....", ".B.B.", ".BBB.", "....."]);
  await canvas.asHost("PATCH", "", { closed: false });
  assert.equal((await canvas.paint(token, 0, 0, RED)).status, 200);
});

test("a fill that changes nothing answers with a seq that exists", async () => {
  const canvas = await createCanvas(server);
  const { seq } = await canvas.fill(0, 0, 2, 2, null);
  assert.ok(seq <= (await server.node(canvas.id)).seq);
});

test("rolling a painter back restores what was under, and lifting the ban spares later work", async () => {
  const canvas = await createCanvas(server, { width: 2, height: 1, cooldownSeconds: 0 });
  const [a, b, c] = await server.voters(3);
  const pixels = await watch(await server.connect(), `${canvas.id}/pixels`, { since: (await canvas.image()).seq });
  async function expectEverywhere(color) {
    await pixels.until((fields) => fields[0] === color && !(1 in fields));
    const image = await canvas.newestImage();
    assert.deepEqual([image.colorAt(0, 0), image.colorAt(1, 0)], [color, WHITE]);
  }
  await canvas.paint(a, 0, 0, RED);
  await canvas.paint(b, 0, 0, BLACK);
  await canvas.paint(b, 1, 0, BLACK);
  await pixels.until((fields) => fields[1] === BLACK);
  const { painter } = await canvas.asHost("GET", "/pixel?x=0&y=0");
  assert.equal(painter, await painterOf(canvas, b));

  assert.deepEqual(await canvas.asHost("POST", "/bans", { painter, rollBack: true }), { done: true });
  await expectEverywhere(RED);
  assert.equal((await canvas.asHost("GET", "/pixel?x=0&y=0")).painter, await painterOf(canvas, a));
  await server.restart();
  await expectEverywhere(RED);
  assert.equal((await canvas.paint(b, 1, 0, BLACK)).status, 403);
  assert.deepEqual((await canvas.asHost("GET", "/bans")).painters, [painter]);

  await canvas.paint(c, 0, 0, BLUE);
  await canvas.asHost("POST", "/bans", { painter, banned: false });
  await expectEverywhere(BLUE);
  await server.restart();
  await expectEverywhere(BLUE);
  const { history } = await canvas.asHost("GET", "/pixel?x=0&y=0");
  assert.deepEqual(
    history.map(({ action, color, undone }) => `${action} ${color} ${undone}`),
    [`paint ${BLUE} false`, `rollback ${RED} false`, `paint ${BLACK} true`, `paint ${RED} false`],
  );
  assert.equal((await canvas.paint(b, 1, 0, BLACK)).status, 200);
  await assert.rejects(canvas.asHost("POST", "/bans", { painter: "ab".repeat(10) }), { name: "NotFound" });
});

test("a moderator's image holds the rollback, fill or erasure that was just made", async () => {
  const canvas = await createCanvas(server, { width: 1, height: 1 });
  const vandal = await server.voter();
  const painter = await painterOf(canvas, vandal);
  for (const [change, color] of [
    [() => canvas.paint(vandal, 0, 0, BLACK), BLACK],
    [() => canvas.asHost("POST", "/bans", { painter, rollBack: true }), WHITE],
    [() => canvas.fill(0, 0, 1, 1, RED), RED],
    [() => canvas.fill(0, 0, 1, 1, null), WHITE],
  ]) {
    await change();
    assert.equal((await canvas.hostImage()).colorAt(0, 0), color);
  }
});

test("a long rollback finishes by itself, even if storage is killed", async () => {
  const canvas = await createCanvas(server, { width: 200, height: 100, cooldownSeconds: 0 });
  const vandal = await server.connect();
  for (let y = 0; y < 100; y++) {
    await Promise.all(Array.from({ length: 200 }, (_, x) => canvas.paintOn(vandal, { x, y, color: BLACK })));
  }
  const painter = await painterOf(canvas, vandal.signedAuthToken);
  assert.deepEqual(await canvas.asHost("POST", "/bans", { painter, rollBack: true }), { done: false });
  await server.kill("storage");
  await eventually(async () => (await server.ok("GET", canvas.path)).rollbacks === 0);
  assert.ok((await canvas.newestImage()).data.every((byte) => byte === 255));
});

test("a history comes in pages, and whole as CSV", async () => {
  const canvas = await createCanvas(server, { width: 100, height: 60, cooldownSeconds: 0 });
  assert.equal(await canvas.asHost("GET", "/history.csv"), "\uFEFFindex,time,action,x,y,color,painter\r\n");
  const socket = await server.connect();
  await canvas.fill(0, 0, 100, 60, BLUE);
  await Promise.all(Array.from({ length: 60 }, () => canvas.paintOn(socket, { x: 7, y: 3, color: RED })));

  const first = await canvas.asHost("GET", "/pixel?x=7&y=3");
  const second = await canvas.asHost("GET", `/pixel?x=7&y=3&cursor=${first.cursor}`);
  const indexes = [...first.history, ...second.history].map(({ index }) => index);
  assert.deepEqual(indexes, [...Array.from({ length: 60 }, (_, back) => 6059 - back), 307]);
  assert.equal(second.cursor, undefined);
  for (const query of [`x=8&y=3&cursor=${first.cursor}`, "x=7&y=3&cursor=99999999", "x=7", "x=100&y=0"]) {
    await assert.rejects(canvas.asHost("GET", `/pixel?${query}`), { name: "InvalidInput" });
  }

  const rows = (await canvas.asHost("GET", "/history.csv")).split("\r\n").slice(1, -1);
  assert.deepEqual(
    rows.map((row) => Number(row.split(",")[0])),
    [...Array(6060).keys()],
  );
  assert.match(rows[101], /^101,\d{4}-[^,]+Z,fill,1,1,#0000FF,$/);
  assert.ok(rows.at(-1).endsWith(`,paint,7,3,${RED},${first.painter}`));
});

test("only a key shows who painted, or moderates", async () => {
  const canvas = await createCanvas(server);
  const other = await createCanvas(server);
  const socket = await server.connect();
  const token = socket.signedAuthToken;
  await canvas.paint(token, 0, 0, RED);
  const painter = await painterOf(canvas, token);
  for (const stranger of [token, other.hostKey]) {
    for (const [method, rest, body] of [
      ["GET", "/pixel?x=0&y=0"],
      ["GET", "/bans"],
      ["GET", "/history.csv"],
      ["POST", "/bans", { painter }],
      ["POST", "/fills", { x: 0, y: 0, width: 1, height: 1, color: RED }],
      ["PATCH", "", { closed: true }],
      ["DELETE", ""],
    ]) {
      assert.equal(
        (await server.api(method, canvas.path + rest, { body, token: stranger })).status,
        403,
        method + rest,
      );
    }
  }
  await assert.rejects(socket.invokePublish("poll/get", { node: canvas.id, query: "pixel", x: 0, y: 0 }), {
    name: "Forbidden",
  });
});

test("the open diffs of a public canvas hold its colours and no painter", async () => {
  const canvas = await createCanvas(server, { public: true });
  const diffs = await subscribe(await server.connect(), "poll/diff");
  await canvas.paint(await server.voter(), 0, 0, RED);
  const diff = await eventually(() => diffs.messages.find(({ nodes }) => nodes[`${canvas.id}/pixels`]));
  assert.deepEqual(diff.nodes, { [`${canvas.id}/pixels`]: { 0: RED } });
});
