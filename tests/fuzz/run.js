// Runs fuzzers side by side: node tests/fuzz/run.js SECONDS [NAME...]. Their corpora, logs and finds stay in build-sanitize/.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, root } from "../system/harness.js";
import { seeds } from "./seeds.js";

const [seconds, ...chosen] = process.argv.slice(2);
const names = chosen.length > 0 ? chosen : Object.keys(seeds);
if (!(seconds > 0) || !names.every((name) => name in seeds)) {
  console.error(`Usage: scripts/fuzz SECONDS [${Object.keys(seeds).join(" ")}]`);
  process.exit(2);
}

async function fuzz(name) {
  const folder = join(root, "build-sanitize/runs", name);
  const corpus = join(folder, "corpus");
  mkdirSync(corpus, { recursive: true });
  (await seeds[name]()).forEach((seed, index) => writeFileSync(join(corpus, `seed-${index}`), seed));
  const data = mkdtempSync("/dev/shm/plenum-fuzz-"); // a sync costs nothing there
  const flags = {
    max_total_time: seconds,
    max_len: 4096,
    len_control: 0,
    timeout: 60,
    print_final_stats: 1,
    artifact_prefix: `${folder}/`,
  };
  // The stages allocate on their own thread, between inputs, which would look like a leak after each one.
  flags.detect_leaks = ["audit", "token"].includes(name) ? 1 : 0;
  const log = join(folder, "log");
  const child = spawn(
    join(root, `build-sanitize/tests/fuzz/${name}_fuzzer`),
    [...Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`), corpus],
    {
      env: { ...process.env, PLENUM_FUZZ_DATA: data, PLENUM_FUZZ_PORT: await freePort() },
      stdio: ["ignore", "ignore", openSync(log, "w")],
    },
  );
  const [status] = await once(child, "exit");
  rmSync(data, { recursive: true });
  const text = readFileSync(log, "utf8");
  console.log(`${name}: ${status === 0 ? text.match(/^Done .*/m)[0] : `FAILED. ${log} ends:\n${text.slice(-8000)}`}`);
  if (status !== 0) process.exitCode = 1;
}

await Promise.all(names.map(fuzz));
