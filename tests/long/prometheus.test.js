// deploy/alerts.yml in a real Prometheus, against real faults. The rules wait 3 s in place of minutes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { startCluster } from "../system/clusters.js";
import { adapt } from "../system/deployed.js";
import { programFor, scratch, serverFor } from "../system/fixtures.js";
import { eventually, freePort, Site } from "../system/harness.js";
import { scrape } from "../system/metrics.js";

/** Scrapes `site`. Resolves with a function that waits until exactly the named alerts fire. */
async function prometheusFor(t, site) {
  const [path, prometheus] = [scratch(), new Site(await freePort())];
  const rules = adapt("alerts.yml", path("alerts.yml"), [["for: 1m", "for: 3s"]]);
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [rules],
    scrape_configs: [{ job_name: "plenum", static_configs: [{ targets: [`127.0.0.1:${site.port}`] }] }],
  };
  writeFileSync(path("prometheus.yml"), JSON.stringify(config));
  programFor(t, "prometheus", [
    `--config.file=${path("prometheus.yml")}`,
    `--storage.tsdb.path=${path("data")}`,
    `--web.listen-address=127.0.0.1:${prometheus.port}`,
  ]);
  const query = async (text) => (await prometheus.ok("GET", `/api/v1/query?query=${text}`)).data.result;
  await eventually(async () => (await query("count_over_time(plenum_seq[1m]) > 2")).length > 0, 60_000);
  return (...names) =>
    eventually(async () => {
      const firing = (await query('ALERTS{alertstate="firing"}')).map(({ metric }) => metric.alertname);
      assert.deepEqual([...new Set(firing)].sort(), names);
      return true;
    }, 40_000);
}

test("promtool finds no fault in the metrics", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "2"] });
  await eventually(async () => (await scrape(server)).matching("gateways").length === 2);
  execFileSync("promtool", ["check", "metrics"], { input: (await scrape(server)).text });
});

test("a lost gateway, a lost stage, the very first refusal and a lost server each fire their alert", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "2"] });
  const firing = await prometheusFor(t, server);
  await firing();
  process.kill(server.process.pid, "SIGSTOP"); // so that nothing is restarted
  try {
    process.kill(server.gatewayPid(1), "SIGKILL");
    await firing("PlenumGatewayMissing");
    await server.kill("validator");
    await firing("PlenumGatewayMissing", "PlenumStageMissing");
    assert.equal((await server.api("GET", "/api/nodes/home")).status, 503);
    await firing("PlenumGatewayMissing", "PlenumStageMissing", "PlenumTurningAway");
    process.kill(server.gatewayPid(0), "SIGKILL");
    await firing("PlenumTurningAway", "PlenumUnreachable");
  } finally {
    process.kill(server.process.pid, "SIGCONT");
  }
});

test("a replica that has stopped for good fires its alert on another node", async (t) => {
  const cluster = await startCluster();
  t.after(() => cluster.stop());
  const firing = await prometheusFor(t, cluster.nodes[0]);
  await firing();
  const machines = (await scrape(cluster.nodes[0])).matching("replica_serving", 'process="0"', "machine=");
  assert.equal(machines.length, 3);
  writeFileSync(`${cluster.dataOf(2)}/store/disagreement`, "outvoted");
  process.kill(cluster.pidOf(2, "storage"), "SIGKILL");
  await firing("PlenumReplicaMissing");
});
