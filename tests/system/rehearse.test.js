import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { connect } from "node:tls";
import { promisify } from "node:util";
import { addAccount, tokenOf } from "./accounts.js";
import { proxiedServerFor } from "./deployed.js";
import { programFor, scratch } from "./fixtures.js";
import { binary, eventually, freePort, plenum } from "./harness.js";
import { makeCertificate } from "./certificates.js";
import { itemsOf, rehearse, relayFor, venueFor } from "./rehearsals.js";

const run = promisify(execFile);
const certificate = makeCertificate();
const crowd = ["--people", "30", "--over", "0s"];
const causes = (report) => report.problems.map(({ reason, side }) => `${side}: ${reason}`);

function assertNotStarted(report, reason, advice) {
  assert.deepEqual([report.status, report.room, report.steps], [1, null, []]);
  assert.deepEqual(causes(report), [`here: ${reason}`]);
  assert.match(report.problems[0].advice, advice);
}

test("a crowd passes over TLS with any account's token, and leaves nothing behind", async (t) => {
  const { server, target } = await venueFor(t, { certificate, args: ["--creators", "accounts"] });
  const token = await addAccount(server, "usher");
  const report = await eventually(async () => {
    const tried = await rehearse([...target, "--people", "45", "--over", "1s"], token);
    return tried.room && tried; // once the gateway has read the new account
  });
  assert.deepEqual([report.status, report.held, report.problems], [0, true, []]);
  assert.deepEqual(
    report.steps.map(({ phones }) => phones),
    [45, 45, 45, 3, 45, 45, 45],
  );
  assert.deepEqual(await itemsOf(server), []);
});

test("each phone loads the assets, and a terminal gets words", async (t) => {
  const { server, token } = await venueFor(t);
  const relay = await relayFor(t, server);
  const command = [binary, "rehearse", relay.url, ...crowd, "--token", token].map((word) => `'${word}'`).join(" ");
  const { stdout } = await run("script", ["-qec", command, "/dev/null"]);
  assert.match(stdout, /^voted +30 +30 /m);
  assert.match(stdout, /The server held 30 people/);
  assert.match(stdout, /All phones came from one address/);
  for (const asset of [/GET \/assets\/main-\w+\.css /g, /GET \/assets\/main-\w+\.js /g]) {
    assert.equal(relay.requests.match(asset).length, 30);
  }
});

test("it passes under a sub-path behind nginx", async (t) => {
  const { server, base } = await proxiedServerFor(t);
  const socket = connect({ host: "127.0.0.1", port: new URL(base).port, rejectUnauthorized: false });
  await once(socket, "secureConnect");
  const caFile = scratch()("ca.pem");
  writeFileSync(caFile, `${socket.getPeerX509Certificate()}`);
  socket.destroy();
  const report = await rehearse([base, "--ca", caFile, ...crowd], await tokenOf(server, "admin"));
  assert.deepEqual([report.status, report.problems], [0, []]);
});

describe("a limit that is too low is named, and the room still goes", () => {
  for (const [setting, value, secure] of [
    ["address-voters", "10/1h", true],
    ["address-writes", "10/1h", true],
    ["voter-writes", "1/1h", true],
    ["address-connections", "20", true],
    ["connections", "20", true],
    ["connections", "20", false],
  ]) {
    test(`${setting} over ${secure ? "TLS" : "HTTP"}`, async (t) => {
      const { server, target, token } = await venueFor(t, {
        certificate: secure ? certificate : undefined,
        args: [`--${setting}`, value, "--gateways", "1"],
      });
      const report = await rehearse([...target, ...crowd], token);
      assert.deepEqual([report.status, report.held], [1, false]);
      assert.deepEqual(new Set(report.problems.map((problem) => problem.setting)), new Set([setting]));
      assert.match(report.problems[0].advice, new RegExp(`^Raise ${setting} on the server to \\d+`));
      assert.ok(report.problems[0].phones > 0);
      assert.deepEqual(await itemsOf(server), []);
    });
  }

  test("storage-bytes", async (t) => {
    const { server, target, token } = await venueFor(t, { args: ["--storage-bytes", "1"] });
    await eventually(async () => (await server.api("POST", "/api/rooms", { body: { title: "Full" } })).status === 503);
    const before = await itemsOf(server);
    const report = await rehearse([...target, ...crowd], token);
    assert.deepEqual([report.status, report.problems[0].setting], [1, "storage-bytes"]);
    assert.deepEqual(await itemsOf(server), before);
  });
});

test("a rate that an earlier rehearsal used up is not called too low", async (t) => {
  const { target, token } = await venueFor(t, { args: ["--address-voters", "40/1h", "--gateways", "1"] });
  assert.equal((await rehearse([...target, ...crowd], token)).status, 0);
  const { problems } = await rehearse([...target, ...crowd], token);
  assert.match(problems[0].advice, /^address-voters is enough .* Wait 3600 s/);
});

test("only a token of that server's accounts will do, although anyone may create there", async (t) => {
  const [{ server, target }, other] = await Promise.all([venueFor(t), venueFor(t)]);
  for (const token of ["", "nonsense", await server.voter(), other.token]) {
    assertNotStarted(await rehearse([...target, ...crowd], token), "noAccount", /plenum account token/);
  }
  assert.deepEqual(await itemsOf(server), []);
});

test("the certificate must be trusted and name the host, except for the demo's own listener", async (t) => {
  const misnamed = makeCertificate({ host: "DNS:example.org" });
  const { server, target, token } = await venueFor(t, { certificate: misnamed, args: ["--demo"] });
  const [untrusted, wrongName] = [
    await rehearse([target[0], ...crowd], token),
    await rehearse([...target, ...crowd], token),
  ];
  for (const report of [untrusted, wrongName]) assertNotStarted(report, "tlsFailed", /--ca FILE/);
  assert.match(untrusted.problems[0].message, /issuer is unknown/);
  assert.match(wrongName.problems[0].message, /name in the certificate does not match/);
  assert.ok(await eventually(() => server.log.includes("Demo room, with a simulated audience")));
});

test("a URL that leads to no Plenum is told apart from a limit", async (t) => {
  const { server, token } = await venueFor(t);
  for (const url of [`http://127.0.0.1:${await freePort()}`, `${server.url}/a/b/`]) {
    assertNotStarted(await rehearse([url, ...crowd], token), "noServer", /No Plenum answered/);
  }
  assertNotStarted(await rehearse([`https://127.0.0.1:${server.port}`, ...crowd], token), "tlsFailed", /speak HTTPS/);
  for (const url of ["127.0.0.1", "http://", "http://127.0.0.1:0/", `${server.url}/#key`]) {
    const { status, stderr } = await plenum(["rehearse", url, ...crowd]);
    assert.equal(status, 1);
    assert.match(stderr, /is not a URL like/);
  }
});

test("too few open files here are not blamed on the server", async () => {
  const words = ["rehearse", `http://127.0.0.1:${await freePort()}`, ...crowd];
  const { code, stdout } = await run("prlimit", ["--nofile=64", binary, ...words]).catch((error) => error);
  assertNotStarted({ status: code, ...JSON.parse(stdout) }, "ownFiles", /ulimit -n/);
});

test("Ctrl-C deletes the room", async (t) => {
  const { server, target, token } = await venueFor(t);
  const program = programFor(t, binary, ["rehearse", ...target, "--people", "30", "--over", "1h", "--token", token]);
  await eventually(() => program.errors.includes("Phones are arriving"));
  assert.notDeepEqual(await itemsOf(server), []);
  process.kill(program.pid, "SIGINT");
  assert.equal((await program.exited)[0], 1);
  assert.deepEqual(causes(program.lines()[0]), ["here: interrupted"]);
  assert.deepEqual(await itemsOf(server), []);
});
