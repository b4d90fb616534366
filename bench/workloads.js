// The four headline workloads, as plans for a poll of four options.
const watching = { subscribe: "poll/nodes/<item>/tally", watchKey: '"voters":' };
export const ballot = '{"poll":"<item>","choice":[<cycle 4>],"msgId":"m<n>"}';
export const relayed = (hostKey, content = '"choice":[<cycle 4>]') =>
  `{"poll":"<item>",${content},"hostKey":"${hostKey}","voter":"v<scattered>"}`;

export const workloads = {
  votes: () => ({ sockets: 10_000, message: ballot, seconds: 5 }),
  bulk: (hostKey) => ({ sockets: 50, window: 200, message: relayed(hostKey), count: 1_000_000 }),
  hands: () => ({ sockets: 10_000, message: ballot, count: 10_000, ...watching, watchTarget: 10_000 }),
  fanout: () => ({ sockets: 10_000, message: ballot, ...watching, rounds: 9, pauseSeconds: 0.25 }),
};

export const createPoll = (server, settings = {}) =>
  server.ok("POST", "/api/polls", { title: "Benchmark", options: [..."ABCD"], ...settings });
