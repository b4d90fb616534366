import assert from "node:assert/strict";
import { test } from "node:test";
import { copyFolder, makeSample, tryDamage } from "../system/damage.js";
import { scratch } from "../system/fixtures.js";
import { plenum } from "../system/harness.js";
import { seed, seededRandom } from "../system/numbers.js";

const path = scratch();

test("each of 200 random changes to a store is harmless or is named", async (t) => {
  const sample = await makeSample(path("used"));
  // In a backup nearly every page is in use.
  await plenum(["backup", "--data", path("used"), path("compact")]);
  const random = seededRandom(seed);
  const outcomes = {};
  for (let trial = 0; trial < 200; trial++) {
    const outcome = await tryDamage(copyFolder(path(trial % 2 ? "used" : "compact"), path("copy")), sample, random);
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  t.diagnostic(`seed ${seed}: ${JSON.stringify(outcomes)}`);
  assert.ok(outcomes["set aside"] > 20);
});
