import assert from "node:assert/strict";
import { test } from "node:test";
import { abuses } from "../system/abuses.js";
import { tryAbuse } from "../system/bystanders.js";

for (const name of Object.keys(abuses)) {
  test(`at ten times the rate, ballots count within a second beside ${name}`, async (t) =>
    assert.ok((await tryAbuse(t, name, { scale: 10, seconds: 12 })) < 1000));
}
