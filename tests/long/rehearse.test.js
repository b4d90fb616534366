import assert from "node:assert/strict";
import { test } from "node:test";
import { makeCertificate } from "../system/certificates.js";
import { itemsOf, rehearse, relayFor, venueFor } from "../system/rehearsals.js";

test("a rehearsal of 5,000 people passes over TLS", async (t) => {
  // Each phone keeps two connections, and the host one.
  const args = ["--address-connections", "10001"];
  const { server, target, token } = await venueFor(t, { certificate: makeCertificate(), args });
  const report = await rehearse([...target, "--people", "5000"], token);
  for (const line of [...report.steps.map((step) => JSON.stringify(step)), report.verdict, ...report.notes]) {
    t.diagnostic(line);
  }
  assert.deepEqual([report.status, report.problems], [0, []]);
  assert.deepEqual(
    report.steps.map(({ phones }) => phones),
    [5000, 5000, 5000, 250, 5000, 5000, 5000],
  );
  assert.deepEqual(await itemsOf(server), []);
});

test("a count that stays wrong fails it", async (t) => {
  const { server, token } = await venueFor(t);
  const relay = await relayFor(t, server, (text) => text.replaceAll('"posts":2', '"posts":1'));
  const report = await rehearse([relay.url, "--people", "30", "--over", "0s"], token);
  assert.deepEqual([report.status, report.problems.map(({ reason }) => reason)], [1, ["wrongCount"]]);
  assert.deepEqual(await itemsOf(server), []);
});

test("a server that stops answering is called slow", async (t) => {
  const { server, token } = await venueFor(t);
  const relay = await relayFor(t, server, (text) => (text.includes("text/css") ? "" : text));
  const report = await rehearse([relay.url, "--people", "1", "--over", "0s"], token);
  assert.deepEqual([report.status, report.problems.map(({ reason }) => reason)], [1, ["slow"]]);
  assert.match(report.problems[0].advice, /The server did not keep up/);
});
