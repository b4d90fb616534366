import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import jsQR from "jsqr";
import { eventually, from, startServer } from "./harness.js";
import { createRoom } from "./rooms.js";

const PUBLIC_URL = "https://vote.example:8443/live/";
let server;
before(async () => (server = await startServer({ args: ["--public-url", PUBLIC_URL, "--address-guesses", "3/10m"] })));
after(() => server.stop());

async function getEncoded(path, acceptEncoding) {
  const [response] = await once(
    get(`${server.url}/${path}`, { headers: { "accept-encoding": acceptEncoding } }),
    "response",
  );
  return { headers: response.headers, bytes: await buffer(response) };
}

test("a file is served in the best encoding that the client takes, to be cached for good", async () => {
  const [, path] = (await server.ok("GET", "/")).match(/rel="stylesheet" href="([^"]+)"/);
  const plain = await getEncoded(path, "identity");
  assert.equal(plain.headers["content-encoding"], undefined);
  const offers = [
    ["gzip, deflate, br", "br", brotliDecompressSync],
    ["GZIP", "gzip", gunzipSync],
    ["br;q=0, gzip; q=0.5", "gzip", gunzipSync],
  ];
  for (const [offer, encoding, decode] of offers) {
    const { headers, bytes } = await getEncoded(path, offer);
    assert.deepEqual([headers["content-encoding"], headers.vary], [encoding, "Accept-Encoding"]);
    assert.match(headers["cache-control"], /immutable/);
    assert.deepEqual(decode(bytes), plain.bytes);
  }
  assert.equal((await server.api("GET", "/assets/main-OLD.js")).status, 404);
});

test("a shared link has the item's title and options as escaped text", async () => {
  const { id } = await server.ok("POST", "/api/polls", { title: '"><script>{{base}}', options: ["A & B", "<C>"] });
  const page = await server.ok("GET", `/${id}`);
  assert.ok(page.includes('<meta property="og:title" content="&quot;&gt;&lt;script&gt;{{base}}">'));
  assert.ok(page.includes('<meta property="og:description" content="A &amp; B · &lt;C&gt;">'));
  const [, image] = page.match(/og:image" content="([^"]+)"/);
  assert.equal((await server.api("GET", `/${image.replace(PUBLIC_URL, "")}`)).headers.get("content-type"), "image/png");
});

test("a join link has the room's title, and the link of an item not yet shown gives nothing away", async () => {
  const room = await createRoom(server, { title: "Lecture 4" });
  const id = await room.add({ type: "board", title: "Surprise" });
  assert.match(await server.ok("GET", `/j/${room.code.toLowerCase()}`), /<title>Lecture 4</);
  const [secret, missing] = await Promise.all([id, `b${"0".repeat(15)}`].map((item) => server.api("GET", `/${item}`)));
  assert.deepEqual([secret.status, secret.body], [404, missing.body]);
});

test("join links are no way around the limit on guessing codes", async () => {
  const { code } = await server.ok("POST", "/api/rooms", { title: "Lecture 5" });
  const guess = (path) => server.api("GET", path, { headers: from("192.0.2.7") });
  for (let count = 0; count < 3; count++) assert.equal((await guess("/j/AAAAAA")).status, 404);
  const page = await guess(`/j/${code}`);
  assert.deepEqual([page.status, page.body.includes("Lecture 5")], [429, false]);
  assert.equal((await guess(`/api/codes/${code}`)).status, 429);
});

test("guesses that are on their way together don't pass the limit", async () => {
  const guess = async () => (await server.api("GET", "/api/codes/AAAAAA", { headers: from("192.0.2.8") })).status;
  const statuses = await Promise.all(Array.from({ length: 40 }, guess));
  assert.deepEqual(statuses.sort(), [...Array(3).fill(404), ...Array(37).fill(429)]);
});

test("only the overlay may be framed", async () => {
  const { id } = await server.ok("POST", "/api/boards", { title: "Questions" });
  for (const path of ["", id, `${id}/host`, `${id}/present`, `${id}/check`, "j/overlay", `${id}/overlay`]) {
    const policy = (await server.api("GET", `/${path}`)).headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'; script-src 'self';/);
    assert.equal(policy.includes("frame-ancestors 'none'"), path !== `${id}/overlay`, path);
  }
});

test("plenum up prints a QR code of an address that others can reach", async () => {
  const SCALE = 4;
  const lines = await eventually(() => server.log.match(/[ ▀▄█]{21,}/g));
  const rows = lines.flatMap((line) =>
    ["▀█", "▄█"].map((dark) => [...line].map((block) => (dark.includes(block) ? 0 : 255))),
  );
  const pixels = rows.flatMap((row) => Array(SCALE).fill(row.flatMap((shade) => Array(SCALE * 4).fill(shade)))).flat();
  assert.equal(jsQR(Uint8ClampedArray.from(pixels), rows[0].length * SCALE, rows.length * SCALE)?.data, PUBLIC_URL);
});

test("a link that a mail program has mangled leads to its page, and any other path gives a page", async () => {
  const { id, code } = await server.ok("POST", "/api/rooms", { title: "Lecture" });
  for (const [mangled, meant] of [
    [`/j/${code}.`, `/j/${code}`],
    [`/J/${code.slice(0, 3)}%E2%80%93${code.slice(3).toLowerCase()}/`, `/j/${code}`],
    [`/j/${code}%E2%80`, `/j/${code}`],
    [`/${id}),`, `/${id}`],
    [`//${id}/Present%C2%A0`, `/${id}/present`],
    [`/${id}/host%23key=a-b%0D%0A.`, `/${id}/host#key=a-b`],
  ]) {
    const response = await fetch(server.url + mangled, { redirect: "manual" });
    assert.equal(new URL(response.headers.get("location"), server.url + mangled).href, server.url + meant);
  }
  const { status, body } = await server.api("GET", "/no/such/page");
  assert.deepEqual([status, body.match(/<base href="(.*)">/)[1]], [404, "../../"]);
});
