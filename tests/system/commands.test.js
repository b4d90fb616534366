// The commands among their surroundings: other programs' pipes, restarts, hand-written files and NATS.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { describe, test } from "node:test";
import { natsPath } from "./clusters.js";
import { adapt } from "./deployed.js";
import { programFor, scratch, serverFor } from "./fixtures.js";
import { binary, eventually, freePort, plenum } from "./harness.js";
import { createPoll } from "./polls.js";

/**
 * A replica's arguments for a NATS server that does not sync. Debian's would be refused for its age, so a relay makes
 * it seem newer. `replacements` are for deploy/cluster/nats-base.conf.
 */
async function unsyncedNatsFor(t, replacements) {
  const [path, port] = [scratch(), await freePort()];
  await plenum(["keys", "init", "--data", path("data")]);
  const { stdout } = await plenum(["keys", "nats", "--data", path("data"), "127.0.0.1:1"]);
  writeFileSync(path("plenum-keys.conf"), stdout.match(/^PLENUM_PASSWORD.*/)[0]); // NATS refuses unused variables
  adapt("cluster/nats-base.conf", path("nats-base.conf"), replacements);
  writeFileSync(path("nats.conf"), `include ./nats-base.conf\njetstream { store_dir: "${path()}" }\n`);
  const server = programFor(
    t,
    "nats-server",
    ["-c", path("nats.conf"), "-a", "127.0.0.1", "-p", port, "-n", "lax"],
    natsPath,
  );
  await eventually(() => server.errors.includes("Server is ready"));
  const relay = createServer((replica) => {
    const nats = connect(port, "127.0.0.1").setEncoding("latin1");
    nats.on("data", (text) => replica.write(text.replaceAll('"ver":"2.9.', '"ver":"3.0.'), "latin1"));
    for (const event of ["error", "close"]) nats.on(event, () => replica.destroy());
    replica.on("error", () => nats.destroy()).pipe(nats);
  }).listen(0, "127.0.0.1");
  t.after(() => relay.close());
  await once(relay, "listening");
  return ["storage", "--data", path("data"), "--nats", `nats://127.0.0.1:${relay.address().port}`];
}

describe("plenum", { concurrency: true }, () => {
  test("verify reads a standard input that is a socket", async (t) => {
    const server = await serverFor(t);
    const poll = await createPoll(server);
    const input = await server.ok("GET", `/api/polls/${poll.id}/audit`);
    const { stdout, stderr } = spawnSync(binary, ["verify", "-"], { input, encoding: "utf8" });
    assert.match(stdout, /OK: the signature/, stderr);
  });

  test("tail misses no diff in a gateway's restart, before it has printed any", async (t) => {
    const server = await serverFor(t, { args: ["--gateways", "1"] });
    const tail = programFor(t, binary, ["tail", "poll/diff", "--data", server.data]);
    await eventually(() => tail.errors);
    process.kill(tail.pid, "SIGSTOP");
    const gateway = await server.kill("gateway");
    const missed = await eventually(() => !server.pidsOf("gateway").includes(gateway) && createPoll(server)).finally(
      () => process.kill(tail.pid, "SIGCONT"),
    );
    await eventually(() => tail.errors.match(/Following/g).length > 1);
    const later = await createPoll(server);
    await eventually(() => tail.output.includes(later.id));
    assert.ok(tail.output.includes(`"${missed.id}":`));
  });

  test("takes a switch, or off, in any case", async (t) => {
    const config = scratch()("plenum.conf");
    writeFileSync(
      config,
      "trust-loopback = FALSE\nretention = Off\naddress-guesses = OFF\nnats-test-cluster = False\n",
    );
    const { stderr } = await plenum(["keys", "init", "--config", config, "--data", `${config}.data`]);
    assert.equal(stderr, "");
    const server = await serverFor(t, { args: ["--config", config] });
    assert.equal((await server.api("GET", "/metrics")).status, 401);
  });

  test("storage refuses a NATS server without sync_interval: always", async (t) => {
    const { status, stderr } = await plenum(await unsyncedNatsFor(t, []), { timeout: 10_000 });
    assert.match(stderr, /"lax" acknowledges a write before it is on disk. Give it sync_interval: always/);
    assert.equal(status, 1);
  });

  test("storage says so if it may not ask NATS", async (t) => {
    const storage = programFor(t, binary, await unsyncedNatsFor(t, [["imports:", "# imports:"]]));
    await eventually(() => storage.errors.includes("NATS sync_interval not checked"), 10_000);
  });
});
