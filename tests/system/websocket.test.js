// WebSockets as RFC 6455 has them. tests/gateway/frames_test.cpp has the table of frames.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import { plainSocket } from "./clients.js";
import { eventually, startServer } from "./harness.js";
import { outcomeOf } from "./refusals.js";
import { openWire, request } from "./wire.js";

let server;
before(async () => (server = await startServer({ args: ["--gateways", "1"] })));
after(() => server.stop());

const readHome = (socket) => outcomeOf(socket.publish("poll/get", { node: "home" }));

describe("a WebSocket", { concurrency: true, timeout: 20_000 }, () => {
  test("opens with many cookies", async () => {
    const socket = await server.connect({ wsOptions: { headers: { cookie: `a=${"x".repeat(12_000)}` } } });
    assert.equal((await socket.invokePublish("poll/get", { node: "home" })).id, "home");
  });

  test("opens only on a whole handshake, and says what is missing", async () => {
    const offer = {
      Connection: "keep-alive, Upgrade",
      Upgrade: "WebSocket",
      "Sec-WebSocket-Version": "13",
      "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    };
    async function answerTo(changes, method = "GET") {
      const fields = Object.entries({ ...offer, ...changes }).map((field) => field.join(": "));
      const wire = await openWire(server);
      await wire.send(request(`${method} /socketcluster/`, fields));
      return (await wire.until(/^[^]*\r\n\r\n/))[0];
    }
    assert.match(await answerTo({}), /^HTTP\/1.1 101 [^]*Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=\r\n/);
    assert.match(await answerTo({ "Sec-WebSocket-Key": "c2hvcnQ=" }), /^HTTP\/1.1 400 /);
    assert.match(await answerTo({ "Sec-WebSocket-Version": "8" }), /^HTTP\/1.1 426 [^]*Sec-WebSocket-Version: 13\r\n/);
    assert.match(await answerTo({ Upgrade: "h2c" }), /^HTTP\/1.1 426 [^]*Upgrade: websocket\r\n/);
    assert.match(await answerTo({ Connection: "keep-alive" }), /^HTTP\/1.1 426 /);
    assert.match(await answerTo({}, "POST"), /^HTTP\/1.1 405 [^]*Allow: GET\r\n/);
  });

  test("answers a ping and a close inside an unfinished message", async () => {
    const { ws, closed } = await plainSocket(server);
    ws.send('{"event":', { fin: false });
    ws.ping("there?");
    assert.equal(`${await once(ws, "pong")}`, "there?");
    ws.close(4321);
    assert.equal(await closed, 4321);
  });

  test("that ends a text inside a character is closed, and no other is", async () => {
    const [culprit, bystander] = [await plainSocket(server), await plainSocket(server)];
    culprit.ws.send(Buffer.from([0xe2]), { binary: false, fin: false });
    culprit.ws.send("");
    await eventually(() => culprit.ws.readyState === culprit.ws.CLOSED || culprit.packets.at(-1).event === "#error");
    assert.equal(await readHome(bystander), "ok");
    assert.equal(await culprit.closed, 1007);
  });

  test("answers each packet of an array, whichever of them can't be read", async () => {
    const socket = await plainSocket(server);
    const texts = [];
    const read = (node) =>
      socket.call("#publish", { channel: "poll/get", data: { node: "NODE", cid: 999 } }, (packet) =>
        texts.push(JSON.stringify(packet).replace('"NODE"', node)),
      );
    const faults = ['"\\ud83d"', '"\\udc00"', "1".repeat(21), "1e999", "[".repeat(40) + "]".repeat(40), "tru"];
    const outcomes = ['"pMissingMissing1"', ...faults, '"pMissingMissing2"'].map((node) => outcomeOf(read(node)));
    socket.ws.send(`[${texts}]`);
    assert.deepEqual(await Promise.all(outcomes), ["NotFound", ...faults.map(() => "InvalidInput"), "NotFound"]);
    assert.ok(!socket.packets.some(({ event, rid }) => event === "#error" || rid === 999));
  });
});
