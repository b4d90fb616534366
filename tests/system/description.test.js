// The API's description, and what is generated from it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import openapiTypescript, { astToString } from "openapi-typescript";
import { generatedFiles } from "../../scripts/generated.js";
import { scratch, serverFor } from "./fixtures.js";
import { binary, root } from "./harness.js";
import { checkerFor } from "./schemas.js";

test("a client made of the served description has no unknown field, and a strict program runs on it", async (t) => {
  const [server, path] = [await serverFor(t), scratch()];
  const types = astToString(await openapiTypescript(await server.ok("GET", "/api/openapi.json")));
  // The generator gives every response a bag of headers.
  const fields = types.replace(/\/\*\*[^]*?\*\//g, "").replace(/headers: {\s*\[name: string\]: unknown;/g, "");
  assert.doesNotMatch(fields, /\b(unknown|any)\b/);

  writeFileSync(path("api.d.ts"), types);
  writeFileSync(path("package.json"), '{"type": "module"}');
  cpSync(join(root, "tests/client/program.ts"), path("program.ts"));
  symlinkSync(join(root, "node_modules"), path("node_modules"));
  const flags = "--strict --module nodenext --target es2022 --skipLibCheck --types node".split(" ");
  const tsc = spawnSync(join(root, "node_modules/.bin/tsc"), [...flags, "program.ts"], {
    cwd: path(),
    encoding: "utf8",
  });
  assert.equal(tsc.status, 0, tsc.stdout);
  const { run } = await import(path("program.js"));
  assert.deepEqual(await run(server.url), {
    winner: "Salad",
    size: 1,
    refusal: [true, "title"],
    wrong: ["notOneOf", "required"],
  });
});

test("the client's types and limits, and the docs' tables, are those that scripts/generate writes", async () => {
  for (const [path, text] of await generatedFiles(binary))
    assert.equal(readFileSync(path, "utf8"), text, `${path} is out of date`);
});

test("the check of answers notices a field that is missing, mistyped or not declared", () => {
  const check = (body, status = 200) => checkerFor(binary).answer("POST", "/api/polls/p/votes", status, body);
  check({ index: 0, voter: "v" });
  for (const body of [{ index: 0 }, { index: "0", voter: "v" }, { index: 0, voter: "v", more: 1 }])
    assert.throws(() => check(body), /does not fit/);
  assert.throws(() => check({ error: { name: "Closed", message: "No reason." } }, 409), /does not fit/);
});
