// A form is one module. tests/toy adds one from outside the product's tree.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { scratch, serverFor } from "./fixtures.js";
import { binary, eventually, root, startServer } from "./harness.js";
import { refused } from "./refusals.js";
import { createRoom } from "./rooms.js";

const toy = join(dirname(binary), "tests/plenum_toy");
const verify = (program, input) => spawnSync(program, ["verify", "-"], { input, encoding: "utf8" });

test("a toy form is created, voted on, counted, copied, exported and verified, and is safe from a build without it", async (t) => {
  const data = scratch()("data");
  const server = await startServer({ data, program: toy });
  t.after(() => server.halt());
  const { id, hostKey } = await server.ok("POST", "/api/polls", { title: "Beans?", kind: "guess", mostGuess: 50 });
  const path = `/api/polls/${id}`;
  const [ann, ben] = await server.voters(2);
  for (const [token, guess] of [
    [ann, 7],
    [ben, 30],
    [ann, 12],
  ])
    await server.ok("POST", `${path}/votes`, { guess }, token);
  await refused(server.ok("POST", `${path}/votes`, { guess: 51 }, ann), "InvalidInput", /at most 50/);
  await refused(server.ok("POST", `${path}/votes`, { choice: [0] }, ann), "InvalidInput", /takes guess/);
  await refused(server.ok("PATCH", path, { mostGuess: 60 }, hostKey), "Conflict", /mostGuess/);
  assert.deepEqual((await server.ok("GET", `/api/me/${id}`, undefined, ann)).ballot, { guess: 12 });
  await server.ok("PATCH", path, { closed: true }, hostKey);
  const tally = await eventually(async () => [(await server.ok("GET", path)).tally].find(({ final }) => final));
  assert.deepEqual([tally.voters, tally.sum], [2, 42]);

  const room = await createRoom(server);
  const first = await room.add({ type: "poll", title: "Peas?", kind: "guess", mostGuess: 99, shown: true });
  const again = await room.call("POST", "/rounds", { item: first });
  assert.equal((await server.node(again.id)).fields.mostGuess, 99);

  assert.match(await server.ok("GET", `${path}/results.csv`), /figure,count.*\r?\nsum,42,/);
  assert.match(await server.ok("GET", `${path}/ballots.csv`), /relayed,guess,[^]*,0,30,[^]*,0,12,/);
  const audit = await server.ok("GET", `${path}/audit`);
  assert.match(verify(toy, audit).stdout, /42 {2}sum[^]*OK: the signature/);
  assert.match(verify(toy, audit.replace('"guess":30', '"guess":31')).stderr, /sum is stated as 42 but recounts as 43/);
  assert.match(verify(toy, audit.replace('"mostGuess":50', '"mostGuess":60')).stderr, /signature does not match/);
  assert.match(verify(binary, audit).stderr, /knows no poll whose kind is "guess"/);

  await server.halt();
  const without = await serverFor(t, { data, args: ["--rebuild"] });
  const nodeOf = async (node) => (await (await fetch(`${without.url}/api/nodes/${node}`)).json()).fields;
  await refused(without.ok("POST", `/api/polls/${again.id}/votes`, { choice: [0] }, ann), "Conflict", /"guess"/);
  await refused(without.ok("GET", `${path}/audit`), "Conflict", /"guess"/);
  await without.ok("GET", `/api/rooms/${room.id}/standing`, undefined, ann); // the tabulator is at work
  assert.deepEqual(await nodeOf(`${id}/tally`), tally);
  assert.equal((await nodeOf(id)).damaged, undefined);
});

test("outside its own module and the registry, no C++ names a form", () => {
  const { schemas } = JSON.parse(execFileSync(binary, ["openapi"])).components;
  const sources = execFileSync("git", ["ls-files", "*.cpp", "*.h", ":!tests", ":!bench"], {
    cwd: root,
    encoding: "utf8",
  });
  const strays = schemas.Poll.properties.kind.enum.flatMap((form) => {
    const naming = new RegExp(`"${form}"|\\b${form}_form\\b|forms/${form}/`);
    const others = sources
      .trim()
      .split("\n")
      .filter((file) => !new RegExp(`^kinds/poll/forms/(${form}|registry)\\b`).test(file));
    return others
      .filter((file) => naming.test(readFileSync(join(root, file), "utf8")))
      .map((file) => `${file}: ${form}`);
  });
  assert.deepEqual(strays, []);
});
