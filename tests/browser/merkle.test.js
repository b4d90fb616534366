// The page's proof checker, against a server's proofs for every leaf of every log up to a size.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import { root, startServer } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

const { outputFiles } = await build({
  entryPoints: [`${root}web/src/check/merkle.ts`],
  bundle: true,
  format: "esm",
  write: false,
});
const { provesConsistency, provesInclusion } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const LARGEST_LOG = 20;
const STRANGER = "ab".repeat(32);
const damaged = (proof) => [
  [...proof, STRANGER],
  ...proof.map((_, place) => proof.map((hash, other) => (other === place ? STRANGER : hash))),
];

/** The signed size and root after each ballot. */
const heads = [];
let server;
let poll;
before(async () => {
  server = await startServer();
  poll = await createPoll(server, { kind: "words" });
  for (let size = 1; size <= LARGEST_LOG; size++) {
    await poll.cast({ text: `ballot é ${size}` });
    heads.push(await poll.tally((tally) => tally.size === size));
  }
});
after(() => server.stop());

test("an inclusion proof holds for its own leaf and place, and not once anything is changed", async () => {
  for (const head of heads) {
    for (let index = 0; index < head.size; index++) {
      const { leaf, proof } = (await poll.get(`/proof?index=${index}&size=${head.size}`)).body;
      assert.ok(provesInclusion(leaf, index, head, proof));
      assert.ok(!provesInclusion(`${leaf}!`, index, head, proof));
      assert.ok(!provesInclusion(leaf, index + 1, head, proof));
      for (const wrong of damaged(proof)) assert.ok(!provesInclusion(leaf, index, head, wrong));
    }
  }
});

test("a consistency proof holds only for a log that has grown and not been rewritten", async () => {
  for (const later of heads) {
    for (const earlier of heads.slice(0, later.size - 1)) {
      const { proof } = (await poll.get(`/consistency?from=${earlier.size}&to=${later.size}`)).body;
      assert.ok(provesConsistency(earlier, later, proof));
      assert.ok(!provesConsistency({ ...earlier, root: STRANGER }, later, proof));
      assert.ok(!provesConsistency(later, earlier, proof));
      for (const wrong of [[], ...damaged(proof)]) assert.ok(!provesConsistency(earlier, later, wrong));
    }
  }
});
