import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { handshake, keyKinds, makeCertificate, secureServerFor, servedCertificate } from "./certificates.js";
import { Crowd, gather } from "./crowd.js";
import { scratch, serverFor } from "./fixtures.js";
import { bearer, eventually, freePort, plenum, sleep, upArguments, watch } from "./harness.js";
import { scrape } from "./metrics.js";
import { createPoll } from "./polls.js";

const versions = ["TLSv1.2", "TLSv1.3"];
const only = (version) => ({ minVersion: version, maxVersion: version });
const get = (path, connection = "close") =>
  `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: ${connection}\r\n\r\n`;
const textOf = async (socket) => Buffer.concat(await socket.toArray()).toString();
const servesName = (server, name) => eventually(async () => (await servedCertificate(server)).subject.CN === name);

describe("HTTPS", { concurrency: 2 }, () => {
  test("curl and the stock client create, vote and watch", async (t) => {
    const server = await secureServerFor(t);
    const poll = await createPoll(server);
    assert.equal(poll.url, `${server.url}/${poll.id}`);
    const socket = await server.connect();
    const tally = await watch(socket, `${poll.id}/tally`);
    await socket.invokePublish("poll/vote", { poll: poll.id, choice: [2] });
    const ballot = ["-H", `Authorization: Bearer ${await server.voter()}`, "-d", '{"choice": [0]}'];
    await promisify(execFile)("curl", [
      "-f",
      "--cacert",
      server.certificate.cert,
      ...ballot,
      `${server.url}${poll.path}/votes`,
    ]);
    await tally.until(({ counts }) => `${counts}` === "1,0,1");
  });

  for (const kind of Object.keys(keyKinds)) {
    test(`a ${kind} key serves TLS 1.2 and 1.3, and nothing weaker`, async (t) => {
      const server = await secureServerFor(t, [], makeCertificate({ kind }));
      for (const version of versions) {
        const socket = await handshake(server, only(version));
        assert.equal(socket.getProtocol(), version);
        socket.write(get("/healthz"));
        assert.match(await textOf(socket), /^HTTP.1.1 200/);
      }
      const refused = /alert (protocol version|handshake failure)/;
      await assert.rejects(handshake(server, { ...only("TLSv1.1"), ciphers: "ALL:@SECLEVEL=0" }), refused);
      await assert.rejects(handshake(server, { ...only("TLSv1.2"), ciphers: "kRSA:SHA1" }), refused);
    });
  }

  test("a session resumes on every gateway, and not on another server with that certificate", async (t) => {
    const server = await secureServerFor(t, ["--gateways", "3"]);
    const stranger = await secureServerFor(t, [], server.certificate);
    for (const version of versions) {
      let session;
      const first = connect({ port: server.port, host: "127.0.0.1" });
      const socket = await handshake(server, { socket: first, ...only(version) });
      socket.on("session", (ticket) => (session = ticket)).write(get("/healthz"));
      if (version === "TLSv1.2") session = socket.getSession();
      await textOf(socket);
      async function resumes(site) {
        const again = await handshake(site, { session, ...only(version) });
        const isReused = again.isSessionReused();
        again.destroy();
        return isReused;
      }
      for (let attempt = 0; attempt < 20; attempt++) assert.ok(await resumes(server), version);
      assert.ok(!(await resumes(stranger)));
    }
  });

  test("a long body, a slow reader's download and a half-closed request arrive whole", async (t) => {
    const server = await secureServerFor(t);
    const body = JSON.stringify({ title: "Long?", options: ["A", "B"] }).padStart(200_000);
    assert.equal((await server.api("POST", "/api/polls", { body })).status, 201);
    const poll = await createPoll(server);
    await poll.relay(await server.connect(), 40_000);
    await poll.counted(40_000);
    const socket = await handshake(server, { allowHalfOpen: true });
    socket.end(`GET ${poll.path}/audit HTTP/1.0\r\n\r\n`);
    await sleep(500);
    assert.equal((await textOf(socket)).split("\r\n\r\n")[1], await server.ok("GET", `${poll.path}/audit`));
  });

  test("junk, a forged record and abandoned handshakes cost only their own connections", async (t) => {
    const server = await secureServerFor(t, ["--gateways", "1"]);
    const crowd = new Crowd(await gather(server, 20), await createPoll(server), { pauseMs: 20 });
    const pid = server.gatewayPid(0);
    const open = () =>
      connect(server.port, "127.0.0.1")
        .on("error", () => {})
        .resume();
    const stalled = Array.from({ length: 200 }, open);
    for (const socket of stalled) socket.write(Buffer.from("16030102000100", "hex"));
    const junk = open();
    junk.write(Buffer.concat([Buffer.from("1603010040", "hex"), Buffer.alloc(64, 7)]));
    await once(junk, "close");
    const wire = connect(server.port, "127.0.0.1");
    const forged = await handshake(server, { socket: wire });
    forged.write(get("/healthz", "keep-alive"));
    await once(forged, "data");
    wire.write(Buffer.concat([Buffer.from("1703030020", "hex"), Buffer.alloc(32, 7)]));
    assert.match((await once(forged.resume(), "error"))[0].message, /bad record mac/);
    for (const socket of await Promise.all(Array.from({ length: 200 }, () => handshake(server)))) socket.destroy();
    await crowd.progress(100);
    for (const socket of stalled) socket.destroy();
    await crowd.finishAndCheck(server);
    assert.deepEqual([crowd.errors, server.gatewayPid(0)], [{}, pid]);
  });

  test("a renewal is taken up with no socket dropped, and a bad one is refused with its reason", async (t) => {
    const server = await secureServerFor(t, ["--gateways", "1"], makeCertificate({ name: "first" }));
    const { cert, key, ca } = server.certificate;
    const crowd = new Crowd(await gather(server, 10), await createPoll(server), { pauseMs: 50 });
    const [renewed, expired] = [makeCertificate({ name: "second" }), makeCertificate({ madeOn: "2020-01-01" })];
    server.trust([ca, renewed.ca]);
    for (const [newCert, newKey, reason] of [
      [renewed.cert, expired.key, "the key is not that certificate's"],
      [renewed.key, renewed.key, "not a PEM certificate"],
      [expired.cert, expired.key, "valid only from 2020"],
    ]) {
      copyFileSync(newCert, cert);
      copyFileSync(newKey, key);
      await eventually(() => server.log.match(`certificate refused.*${reason}`));
      assert.equal((await servedCertificate(server)).subject.CN, "first");
    }
    copyFileSync(renewed.cert, cert);
    copyFileSync(renewed.key, key);
    await servesName(server, "second");
    const expiry = Date.parse((await servedCertificate(server)).valid_to) / 1000;
    await eventually(async () => (await scrape(server)).sum("certificate_expiry_seconds") === expiry);
    await crowd.finishAndCheck(server);
    assert.deepEqual(crowd.errors, {});
  });

  test("files as editors save them serve as clean ones do", async (t) => {
    const certificate = makeCertificate({ name: "pasted" });
    const both = `\uFEFFSubject: pasted\n${certificate.ca}\n${readFileSync(certificate.key)}`.trimEnd();
    for (const file of [certificate.cert, certificate.key]) writeFileSync(file, both.replaceAll("\n", "\r\n"));
    await servesName(await secureServerFor(t, [], certificate), "pasted");
  });

  test("plain HTTP answers challenges before there is a certificate, redirects pages and refuses keys", async (t) => {
    const [path, plainPort] = [scratch(), await freePort()];
    const settings = {
      "tls-cert": path("fullchain.pem"),
      "tls-key": path("privkey.pem"),
      "acme-folder": path(),
      "http-listen": `127.0.0.1:${plainPort}`,
      "public-url": "https://example.org/",
    };
    const server = await serverFor(t, { args: Object.entries(settings).map(([name, value]) => `--${name}=${value}`) });
    const folder = "/.well-known/acme-challenge/";
    mkdirSync(path(folder), { recursive: true });
    writeFileSync(path(`${folder}a-b_9`), "a-b_9.proof");
    const plain = (target, options, port = plainPort) =>
      fetch(`http://127.0.0.1:${port}${target}`, { redirect: "manual", ...options });
    assert.equal(await (await plain(`${folder}a-b_9`)).text(), "a-b_9.proof");
    await assert.rejects(servedCertificate(server));
    makeCertificate({ name: "issued", path });
    await servesName(server, "issued");

    for (const name of ["other", "", "..%2F..%2Fprivkey.pem"]) assert.equal((await plain(folder + name)).status, 404);
    for (const port of [plainPort, server.port]) {
      const { status, headers } = await plain("//p%20a?b=%26", {}, port);
      assert.deepEqual([status, headers.get("location")], [301, "https://example.org//p%20a?b=%26"]);
      for (const options of [{ method: "POST" }, { headers: bearer("key") }]) {
        assert.equal((await (await plain("/api/voters", options, port)).json()).error.reason, "httpsOnly");
      }
    }
  });

  test("settings that can't serve HTTPS stop the start, and name the cause", async () => {
    const [path, { cert, args }] = [scratch(), makeCertificate()];
    for (const [words, cause] of [
      [["--tls-cert", cert], /go together/],
      [["--tls-cert", cert, "--tls-key", path("lost.pem")], /lost.pem.*No such file/],
      [["--tls-cert", cert, "--tls-key", makeCertificate().key], /not that certificate's/],
      [["--http-listen", "127.0.0.1:1"], /needs tls-cert/],
      [[...args, "--acme-folder", path()], /needs http-listen/],
      [[...args, "--public-url", "http://example.org/"], /starts with https/],
    ]) {
      const { status, stderr } = await plenum([...upArguments(path("data"), await freePort()), ...words], {
        timeout: 20_000,
      });
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });
});
