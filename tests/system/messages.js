// Adds up what a channel has sent.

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
