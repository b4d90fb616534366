// What deploy/alerts.yml needs of /metrics. tests/long/prometheus.test.js makes the alerts fire.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serverFor } from "./fixtures.js";
import { eventually, root } from "./harness.js";
import { scrape } from "./metrics.js";

const rules = readFileSync(join(root, "deploy/alerts.yml"), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

test("every counter and gauge that an alert reads is there before anything has happened", async (t) => {
  const server = await serverFor(t, { args: ["--gateways", "1"] });
  const wanted = found(rules, /plenum_(\w+)/g).filter((name) => !/^(replica|stream|certificate)_|_bucket$/.test(name));
  const refusals = found(rules, /name=~?"(.*?)"/g).flatMap((names) => names.split("|"));
  await eventually(async () => {
    const { matching } = await scrape(server);
    const absent = [
      ...wanted.filter((name) => matching(name).length === 0),
      ...refusals.filter((name) => matching("refusals_total", `name="${name}"`).length === 0),
    ];
    assert.deepEqual(absent, []);
    return true;
  }, 5000);
});

test("the manual explains each alert", () => {
  const manual = readFileSync(join(root, "docs/monitoring.md"), "utf8");
  assert.deepEqual(found(manual, /^\| `(Plenum\w+)`/gm), found(rules, /alert: (\w+)/g));
});
