// Adds up and checks what a channel has sent.
import assert from "node:assert/strict";
import { range } from "./numbers.js";

/** Fails unless each message's seq is one more than the last. */
export function assertConsecutive(messages) {
  const steps = messages.map(({ seq }) => seq - messages[0].seq);
  assert.deepEqual(steps, range(messages.length));
}

/** The fields that a list of poll/diff messages gives each node. */
export function sumOfDiffs(diffs) {
  const state = {};
  for (const { nodes } of diffs) {
    for (const [id, fields] of Object.entries(nodes)) state[id] = Object.assign(state[id] ?? {}, fields);
  }
  return state;
}

/** The fields that a list of one node's messages leaves it with. */
export function sumOfNode(messages) {
  const lastSnapshot = messages.findLastIndex(({ snapshot }) => snapshot);
  return Object.assign({}, ...messages.slice(Math.max(0, lastSnapshot)).map(({ fields }) => fields));
}

/** The names, at any depth, that start with "_". Values don't count: one pseudonym in 64 starts that way too. */
export function privateFieldsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  const names = Object.keys(value).filter((name) => name.startsWith("_"));
  return names.concat(Object.values(value).flatMap(privateFieldsIn));
}
