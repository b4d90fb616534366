// The files in deploy/, run as they are but for paths, ports and the user.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Site, binary, eventually, freePort, plenum, root, stages, watch } from "./harness.js";
import { assertVoters, createPoll, scratch, serverFor } from "./operations.js";

const path = scratch();

function adapt(source, target, replacements) {
  let text = readFileSync(join(root, "deploy", source), "utf8");
  for (const [from, to] of replacements) text = text.replaceAll(from, to);
  writeFileSync(target, text);
  return target;
}

/** Starts a program, and stops it when the test ends. */
function start(t, command, args, options) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
  const exited = once(child, "exit");
  child.output = "";
  child.stdout.on("data", (text) => (child.output += text));
  t.after(() => (child.kill(), exited));
  return child;
}

describe("deploy/", { concurrency: true }, () => {
  test("systemd finds no fault in the units, and rates them as well confined", () => {
    mkdirSync(path("units"));
    for (const unit of readdirSync(join(root, "deploy/systemd"))) {
      adapt(`systemd/${unit}`, path(`units/${unit}`), [["ExecStart=plenum", `ExecStart=${binary}`]]);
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
      const manager = start(t, "/usr/bin/python3", ["-uc", listener, path(stage)]);
      await eventually(() => manager.output);
      start(t, binary, [stage, ...args], {
        env: { ...process.env, NOTIFY_SOCKET: path(stage), WATCHDOG_USEC: 400_000 },
      });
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
    const supervisor = start(t, "supervisord", ["-n", "-c", path("supervisord.conf")]);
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
    const port = await freePort();
    const base = `https://127.0.0.1:${port}/live/`;
    const server = await serverFor(t, { args: ["--public-url", base, "--address-guesses", "1/1h", "--gateways", "1"] });
    const certificate =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync(
      "openssl",
      [...certificate.split(" "), "-keyout", path("privkey.pem"), "-out", path("fullchain.pem")],
      { stdio: "ignore" },
    );
    const site = adapt("nginx.conf", path("site.conf"), [
      ["listen 443", `listen 127.0.0.1:${port}`],
      ["listen [::]:443 ssl;", ""],
      [":8080", `:${server.port}`],
      ["/etc/letsencrypt/live/example.org", path()],
    ]);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${path(use)};`);
    const main = `daemon off; pid ${path("nginx.pid")}; events {} http { access_log off; ${folders.join(" ")} include ${site}; }`;
    writeFileSync(path("nginx.conf"), main);
    start(t, "/usr/sbin/nginx", ["-e", "stderr", "-c", path("nginx.conf")]);

    const ca = readFileSync(path("fullchain.pem"));
    const open = async (url, options) =>
      (await once(get(new URL(url, base), { ca, agent: false, ...options }), "response"))[0];
    const load = async (url) => (await (await open(url)).toArray()).join("");
    const poll = await createPoll(server);
    assert.equal(poll.url, base + poll.id);
    const page = await eventually(() => load(poll.url));
    assert.equal(new URL(page.match(/<base href="([^"]+)"/)[1], poll.url).href, base);
    assert.equal((await open(page.match(/<script[^>]* src="([^"]+)"/)[1])).resume().statusCode, 200);
    assert.equal((await open("/live")).resume().headers.location, base);

    const events = await open(`api/watch?node=${poll.id}/tally`);
    let streamed = "";
    events.on("data", (text) => (streamed += text)).on("error", () => {});
    const socket = await server.connect({ port, secure: true, path: "/live/socketcluster/", wsOptions: { ca } });
    const tally = await watch(socket, `${poll.id}/tally`);
    await socket.invokePublish("poll/vote", { poll: poll.id, choice: [2] });
    await tally.until((fields) => fields.voters === 1 && streamed.includes('"voters":1'));
    events.destroy();

    const guess = async (localAddress) => (await open("api/codes/AAAAAA", { localAddress })).resume().statusCode;
    assert.deepEqual([await guess("127.0.0.2"), await guess("127.0.0.2"), await guess("127.0.0.3")], [404, 429, 404]);
  });
});
