import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { makeCertificate } from "./certificates.js";
import { adapt, packagedConfig, proxiedServerFor } from "./deployed.js";
import { programFor, scratch } from "./fixtures.js";
import { binary, eventually, freePort, plenum, root, Site, sleep, stages, watch } from "./harness.js";
import { assertVoters, createPoll } from "./polls.js";

const path = scratch();

/** Runs deploy/supervisord.conf, with each `[from, to]` replaced. */
function supervisordFor(t, replacements) {
  const file = scratch();
  const programs = adapt("supervisord.conf", file("programs.conf"), [...replacements, ["user = plenum\n", ""]]);
  const main = `[supervisord]\nlogfile=${file("log")}\npidfile=${file("pid")}\nchildlogdir=${file()}\n[include]\nfiles=${programs}\n`;
  writeFileSync(file("supervisord.conf"), main);
  return programFor(t, "supervisord", ["-n", "-c", file("supervisord.conf")]);
}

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
    const files = scratch();
    const site = new Site(await freePort()).trust(makeCertificate({ path: files }).ca);
    t.after(() => site.disconnectAll());
    const config = packagedConfig(files, site.port, await freePort());
    const supervisor = supervisordFor(t, [
      ["command = plenum", `command = ${binary}`],
      ["/etc/plenum/plenum.conf", config],
    ]);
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

  test("supervisord restarts storage after any status but that of a lost store", async (t) => {
    const failing = `sh -c "mkdir ${path("failed-once")} && exit 1; exit 65"`;
    const supervisor = supervisordFor(t, [
      ["command = plenum", `command = ${failing}`],
      ["startretries = 1000", "autostart = false"], // the other stages
    ]);
    const exits = () => [...supervisor.output.matchAll(/exited: plenum-storage \((.*)\)/g)].map(([, how]) => how);
    await eventually(() => exits().length >= 2);
    await sleep(1200); // it restarts programs once a second
    process.kill(supervisor.pid, "SIGKILL");
    assert.deepEqual(exits(), ["exit status 1; not expected", "exit status 65; expected"]);
  });

  test("purging the package disables its units and no others, and keeps the data", () => {
    const system = scratch();
    cpSync(join(root, "deploy/systemd"), system("lib/systemd/system"), { recursive: true });
    writeFileSync(system("lib/systemd/system/other.service"), "[Install]\nWantedBy=multi-user.target\n");
    mkdirSync(system("var/lib/plenum"), { recursive: true });
    const units = ["other.service", "plenum-gateway@1.service", "plenum.target"];
    execFileSync("systemctl", ["--root", system(), "enable", ...units], { stdio: "ignore" });
    function enabledAfter(action) {
      execFileSync(join(root, "deploy/debian/postrm"), [action], { env: { ...process.env, DPKG_ROOT: system() } });
      const folders = readdirSync(system("etc/systemd/system"));
      return folders.flatMap((folder) => readdirSync(system(`etc/systemd/system/${folder}`))).sort();
    }
    assert.deepEqual(enabledAfter("remove"), units);
    assert.deepEqual(enabledAfter("purge"), ["other.service"]);
    assert.deepEqual(enabledAfter("purge"), ["other.service"]);
    assert.ok(existsSync(system("var/lib/plenum")));
  });

  test("nginx sends plain HTTP on to TLS, and logs no item's id, even while Plenum is away", async (t) => {
    const { server, base, plainPort, open, logs } = await proxiedServerFor(t);
    const poll = await createPoll(server);
    const plain = await fetch(`http://127.0.0.1:${plainPort}/live/${poll.id}?a=b`, { redirect: "manual" });
    assert.deepEqual([plain.status, plain.headers.get("location")], [301, `https://example.org/live/${poll.id}?a=b`]);
    const statusOf = async (url, headers) => (await open(url, { headers })).resume().statusCode;
    assert.equal(await statusOf("/favicon.ico", { referer: base + poll.id }), 404);
    await server.halt();
    assert.deepEqual([await statusOf(poll.id), await statusOf(`api/watch?node=${poll.id}`)], [502, 503]);
    assert.doesNotMatch(logs(), new RegExp(poll.id));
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
