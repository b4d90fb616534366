// Three machines on one bridge, each a network namespace that runs the configuration in deploy/cluster.
// Use it only inside a network and mount namespace of the test's own, which takes all of this with it when it ends.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { natsCanSync } from "../system/clusters.js";
import { binary, root, Site } from "../system/harness.js";

const run = (command, args, input) => execFileSync(command, args, { input, encoding: "utf8", stdio: "pipe" });
const ip = (words) => run("ip", words.split(" "));
const addresses = ["10.0.0.1", "10.0.0.2", "10.0.0.3"];
const deployed = (name) => readFileSync(join(root, "deploy/cluster", name), "utf8");

class Machine extends Site {
  processes = [];
  log = "";

  constructor(folder, index) {
    super(8080);
    this.name = `plenum-${index + 1}`;
    this.address = addresses[index];
    this.url = `http://${this.address}:${this.port}`;
    this.folder = join(folder, this.name);
    this.data = join(this.folder, "data");
    mkdirSync(this.folder);
  }

  connect(options) {
    return super.connect({ hostname: this.address, ...options });
  }

  plugIn() {
    ip(`netns add ${this.name}`);
    ip(`link add ${this.name} type veth peer name eth0 netns ${this.name}`);
    ip(`link set ${this.name} master switch up`);
    ip(`-n ${this.name} address add ${this.address}/24 dev eth0`);
    for (const device of ["lo", "eth0"]) ip(`-n ${this.name} link set ${device} up`);
  }

  // An older NATS goes without sync_interval. Killing processes loses nothing that the kernel has, so the test holds.
  configure(certificates) {
    const routes = addresses.map((address) => `${address}:6222`);
    const files = {
      "plenum-keys.conf": run(binary, ["keys", "nats", "--data", this.data, ...routes]),
      "nats-base.conf": deployed("nats-base.conf"),
      "nats.conf": deployed("nats.conf")
        .replace("plenum-1", this.name)
        .replace(addresses[0], this.address)
        .replace("/var/lib/nats", this.folder)
        .replaceAll("/etc/nats", certificates)
        .replace("sync_interval: always", (line) => (natsCanSync() ? line : "")),
      "plenum.conf": deployed("plenum.conf").replace(/^(.*listen = .*)10\.0\.0\.1/gm, `$1${this.address}`),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
  }

  start() {
    const unlimited = ["--voter-writes", "off", "--address-writes", "off", "--nats-test-cluster", `${!natsCanSync()}`];
    this.processes = [
      ["nats-server", "--config", join(this.folder, "nats.conf"), "--log", join(this.folder, "nats.log")],
      [
        binary,
        "up",
        "--config",
        join(this.folder, "plenum.conf"),
        "--data",
        this.data,
        "--gateways",
        "2",
        ...unlimited,
      ],
    ].map((command) => {
      const child = spawn("ip", ["netns", "exec", this.name, "setpriv", "--pdeathsig", "KILL", ...command], {
        detached: true,
        stdio: ["ignore", "ignore", "pipe"],
      });
      child.stderr.on("data", (text) => (this.log += text));
      return { child, closed: once(child, "close") };
    });
  }

  async kill() {
    const processes = this.processes.splice(0);
    for (const { child } of processes) if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    await Promise.all(processes.map(({ closed }) => closed));
  }

  /** Drops all packets to and from the other machines. Its clients still reach it. */
  cutOff() {
    const others = `{ ${addresses.filter((address) => address !== this.address).join(", ")} }`;
    this.nft(`table inet cut {
      chain in { type filter hook input priority 0; ip saddr ${others} drop; }
      chain out { type filter hook output priority 0; ip daddr ${others} drop; }
    }\n`);
  }

  heal() {
    this.nft("delete table inet cut\n");
  }

  nft(rules) {
    const file = join(this.folder, "rules.nft");
    writeFileSync(file, rules);
    run("ip", ["netns", "exec", this.name, "nft", "--file", file]);
  }
}

/** Follows the steps of docs/cluster.md, and returns the machines, not yet started. */
export function buildMachines(folder) {
  run("mount", ["-t", "tmpfs", "tmpfs", "/run"]);
  ip("link set lo up");
  ip("link add switch up type bridge");
  ip("address add 10.0.0.100/24 dev switch");
  run("openssl", [
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=plenum-routes -addext".split(" "),
    `subjectAltName=${addresses.map((address) => `IP:${address}`)}`,
    ...["-keyout", join(folder, "routes.key"), "-out", join(folder, "routes.crt")],
  ]);
  const machines = addresses.map((_, index) => new Machine(folder, index));
  run(binary, ["keys", "init", "--data", machines[0].data]);
  const keys = run(binary, ["keys", "export", "--data", machines[0].data]);
  for (const machine of machines) {
    run(binary, ["keys", "import", "--data", machine.data], keys);
    machine.plugIn();
    machine.configure(folder);
  }
  return machines;
}
