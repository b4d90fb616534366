import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { adapt, proxiedServerFor } from "./deployed.js";
import { programFor, scratch } from "./fixtures.js";
import { binary, eventually, freePort, plenum, root, Site, stages, watch } from "./harness.js";
import { assertVoters, createPoll } from "./polls.js";

const path = scratch();

describe("deploy/", { concurrency: true }, () => {
  test("systemd finds no fault in the units, and rates them as well confined", () => {
    mkdirSync(path("units"));
    for (const unit of readdirSync(join(root, "deploy/systemd"))) {
      const replacements = unit.endsWith(".service") ? [["ExecStart=plenum", `ExecStart=${binary}`]] : [];
      adapt(`systemd/${unit}`, path(`units/${unit}`), replacements);
    }
    const services = ["plenum-gateway@0.service", "plenum-worker@storage.service"].map((unit) => path(`units/${unit}`));
    const verified = spawnSync("systemd-analyze", ["verify", "--man=no", path("units/plenum.target"), ...services]);
    assert.deepEqual([verified.status, `${verified.stdout}${verified.stderr}`], [0, ""]);
    execFileSync("systemd-analyze", ["security", "--offline=true", "--threshold=20", ...services]);
  });

  test("each stage reports readiness, and feeds the watchdog", async (t) => {
    const listener =
      "import socket,sys\ns=socket.socket(socket.AF_UNIX,socket.SOCK_DGRAM)\ns.bind(sys.argv[1])\nprint('bound')\nwhile True: print(s.recv(99).decode())";
    const args = ["--data", path("notifying"), "--listen", `127.0.0.1:${await freePort()}`];
    const check = async (stage) => {
      const manager = programFor(t, "/usr/bin/python3", ["-uc", listener, path(stage)]);
      await eventually(() => manager.output);
      programFor(t, binary, [stage, ...args], { NOTIFY_SOCKET: path(stage), WATCHDOG_USEC: 400_000 });
      await eventually(() => manager.output.startsWith("bound\nREADY=1\nWATCHDOG=1\nWATCHDOG=1\n"));
    };
    await Promise.all(stages.map(check));
  });

  test("supervisord runs the packaged configuration, and restarts a stage", async (t) => {
    const site = new Site(await freePort());
    t.after(() => site.disconnectAll());
    const config = adapt("plenum.conf", path("plenum.conf"), [
      ["/var/lib/plenum", path("supervised")],
      [":8080", `:${site.port}`],
    ]);
    const programs = adapt("supervisord.conf", path("programs.conf"), [
      ["command = plenum", `command = ${binary}`],
      ["/etc/plenum/plenum.conf", config],
      ["user = plenum\n", ""],
    ]);
    const main = `[supervisord]\nlogfile=${path("log")}\npidfile=${path("pid")}\nchildlogdir=${path()}\n[include]\nfiles=${programs}\n`;
    writeFileSync(path("supervisord.conf"), main);
    const supervisor = programFor(t, "supervisord", ["-n", "-c", path("supervisord.conf")]);
    await site.ready();

    await assert.rejects(createPoll(site), { name: "Forbidden" });
    assert.equal((await site.api("GET", "/metrics")).status, 401);
    await plenum(["account", "add", "hosts", "--config", config]);
    const token = (await plenum(["account", "token", "hosts", "--config", config])).stdout.trim();
    const poll = await eventually(() => createPoll(site, {}, token));
    const socket = await site.connect();
    process.kill(Number(supervisor.output.match(/'plenum-storage' with pid (\d+)/)[1]), "SIGKILL");
    await eventually(() => socket.invokePublish("poll/vote", { poll: poll.id, choice: [0], msgId: "a" }));
    await assertVoters(site, poll, 1);
  });

  test("nginx serves pages, sockets and event streams over TLS under a sub-path, and passes on addresses", async (t) => {
    const { server, base, open, listen, connect } = await proxiedServerFor(t, [
      "--address-guesses",
      "1/1h",
      "--gateways",
      "1",
    ]);
    const poll = await createPoll(server);
    assert.equal(poll.url, base + poll.id);
    const page = (await (await open(poll.url)).toArray()).join("");
    assert.equal(new URL(page.match(/<base href="([^"]+)"/)[1], poll.url).href, base);
    assert.equal((await open(page.match(/<script[^>]* src="([^"]+)"/)[1])).resume().statusCode, 200);
    assert.equal((await open("/live")).resume().headers.location, base);

    const events = await listen(`api/watch?node=${poll.id}/tally`);
    const socket = await connect();
    const tally = await watch(socket, `${poll.id}/tally`);
    await socket.invokePublish("poll/vote", { poll: poll.id, choice: [2] });
    await tally.until((fields) => fields.voters === 1 && events.text.includes('"voters":1'));

    const guess = async (localAddress) => (await open("api/codes/AAAAAA", { localAddress })).resume().statusCode;
    assert.deepEqual([await guess("127.0.0.2"), await guess("127.0.0.2"), await guess("127.0.0.3")], [404, 429, 404]);
  });
});
