// The page's proof checker, against trees and proofs built straight from RFC 9162's recursive definitions.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { build } from "esbuild";
import { root } from "../system/harness.js";

const { outputFiles } = await build({
  entryPoints: [`${root}web/src/check/merkle.ts`],
  bundle: true,
  format: "esm",
  write: false,
});
const { provesConsistency, provesInclusion } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const splitOf = (leaves) => 2 ** Math.ceil(Math.log2(leaves.length) - 1);
const halves = (leaves) => [leaves.slice(0, splitOf(leaves)), leaves.slice(splitOf(leaves))];
const rootOf = (leaves) =>
  sha256(leaves.length === 1 ? `\0${leaves[0]}` : Buffer.from(`01${halves(leaves).map(rootOf).join("")}`, "hex"));
const headOf = (leaves) => ({ size: leaves.length, root: rootOf(leaves) });

function inclusionProof(index, leaves) {
  if (leaves.length === 1) return [];
  const [left, right] = halves(leaves);
  return index < left.length
    ? [...inclusionProof(index, left), rootOf(right)]
    : [...inclusionProof(index - left.length, right), rootOf(left)];
}

function consistencyProof(size, leaves, isOldTree = true) {
  if (size === leaves.length) return isOldTree ? [] : [rootOf(leaves)];
  const [left, right] = halves(leaves);
  return size <= left.length
    ? [...consistencyProof(size, left, isOldTree), rootOf(right)]
    : [...consistencyProof(size - left.length, right, false), rootOf(left)];
}

const TREES = Array.from({ length: 20 }, (_, last) =>
  Array.from({ length: last + 1 }, (_, index) => `ballot é ${index}`),
);
const STRANGER = sha256("stranger");
const damaged = (proof) => [
  [...proof, STRANGER],
  ...proof.map((_, place) => proof.map((hash, other) => (other === place ? STRANGER : hash))),
];

test("an inclusion proof holds for its own leaf and place, and not once anything is changed", () => {
  for (const leaves of TREES) {
    const head = headOf(leaves);
    leaves.forEach((leaf, index) => {
      const proof = inclusionProof(index, leaves);
      assert.ok(provesInclusion(leaf, index, head, proof));
      assert.ok(!provesInclusion(`${leaf}!`, index, head, proof));
      assert.ok(!provesInclusion(leaf, index + 1, head, proof));
      for (const wrong of damaged(proof)) assert.ok(!provesInclusion(leaf, index, head, wrong));
    });
  }
});

test("a consistency proof holds only for a log that has grown and not been rewritten", () => {
  for (const leaves of TREES) {
    for (const earlier of TREES.slice(0, leaves.length - 1)) {
      const proof = consistencyProof(earlier.length, leaves);
      assert.ok(provesConsistency(headOf(earlier), headOf(leaves), proof));
      assert.ok(!provesConsistency(headOf(["changed", ...earlier.slice(1)]), headOf(leaves), proof));
      assert.ok(!provesConsistency(headOf(leaves), headOf(earlier), proof));
      for (const wrong of [[], ...damaged(proof)])
        assert.ok(!provesConsistency(headOf(earlier), headOf(leaves), wrong));
    }
  }
});
