// The packaged configuration and hook, with certbot, against the test authority Pebble.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { handshake, makeCertificate, servedCertificate } from "../system/certificates.js";
import { Crowd, gather } from "../system/crowd.js";
import { adapt, packagedConfig } from "../system/deployed.js";
import { programFor, scratch } from "../system/fixtures.js";
import { binary, eventually, freePort, Site } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

const domain = "plenum.test";

/** Resolves with the port of a name server that gives every name the address 127.0.0.1. */
async function nameServerFor(t) {
  const server = createSocket("udp4").bind(0, "127.0.0.1");
  t.after(() => server.close());
  server.on("message", (query, { port }) => {
    const end = query.indexOf(0, 12) + 5;
    const wantsIpv4 = query.readUInt16BE(end - 4) === 1;
    const head = Buffer.from(`81800001000${Number(wantsIpv4)}00000000`, "hex");
    const answer = Buffer.from(wantsIpv4 ? "c00c000100010000003c00047f000001" : "", "hex");
    server.send([query.subarray(0, 2), head, query.subarray(12, end), answer], port, "127.0.0.1");
  });
  await once(server, "listening");
  return server.address().port;
}

/** Pebble checks challenges on `httpPort`. Resolves with its `directory`, its own `cert`, and the `root` it issues from. */
async function authorityFor(t, httpPort) {
  const [path, { cert, key, ca }] = [scratch(), makeCertificate()];
  const [acme, management] = [new Site(await freePort()).trust(ca), new Site(await freePort()).trust(ca)];
  const pebble = {
    listenAddress: `127.0.0.1:${acme.port}`,
    managementListenAddress: `127.0.0.1:${management.port}`,
    certificate: cert,
    privateKey: key,
    httpPort,
  };
  writeFileSync(path("pebble.json"), JSON.stringify({ pebble }));
  const args = ["-config", path("pebble.json"), "-dnsserver", `127.0.0.1:${await nameServerFor(t)}`];
  programFor(t, "pebble", args, { PEBBLE_VA_NOSLEEP: 1, PEBBLE_WFE_NONCEREJECT: 0, PEBBLE_AUTHZREUSE: 0 });
  await eventually(() => handshake(acme).then((socket) => socket.destroy()));
  return { directory: `${acme.url}/dir`, cert, root: await eventually(() => management.ok("GET", "/roots/0")) };
}

test("certbot gets a certificate and renews it while a crowd votes, and no socket or ballot is lost", async (t) => {
  const [path, site, plainPort] = [scratch(), new Site(await freePort()), await freePort()];
  const authority = await authorityFor(t, plainPort);
  mkdirSync(path("acme"));
  const hook = adapt("take-certificate", path("hook"), [
    ["/etc/plenum/tls/", path()],
    [" -g plenum", ""],
  ]);
  chmodSync(hook, 0o755);
  const open = ["--creators", "anyone", "--gateways", "2"];
  programFor(t, binary, ["up", "--config", packagedConfig(path, site.port, plainPort), ...open]);
  await site.ready();
  const folders = ["config", "work", "logs"].map((use) => `--${use}-dir=${path(use)}`);
  const certbot = (...words) =>
    promisify(execFile)("certbot", [...words, "--non-interactive", ...folders], {
      env: { ...process.env, REQUESTS_CA_BUNDLE: authority.cert },
    });

  const account = ["--server", authority.directory, "--agree-tos", "--register-unsafely-without-email"];
  await certbot("certonly", "--webroot", "-w", path("acme"), "--deploy-hook", hook, "-d", domain, ...account);
  async function everyGatewayServes(isWanted) {
    const served = await Promise.all(Array.from({ length: 20 }, () => servedCertificate(site)));
    return served.every(({ serialNumber }) => isWanted(serialNumber)) && served[0].serialNumber;
  }
  const issued = await eventually(() => everyGatewayServes(Boolean));
  site.trust(authority.root, domain);
  const crowd = new Crowd(await gather(site, 500), await createPoll(site), { pauseMs: 250 });
  await crowd.progress(1000);

  await certbot("renew", "--force-renewal", "--no-random-sleep-on-renew");
  await eventually(() => everyGatewayServes((serial) => serial !== issued));
  await crowd.progress(1000);
  assert.deepEqual([crowd.errors, crowd.voters.filter((voter) => voter.closeCode)], [{}, []]);
  await crowd.finishAndCheck(site);
  t.diagnostic(`${crowd.receipts.length} ballots`);
});
