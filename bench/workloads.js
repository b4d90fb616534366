// Plans that several benchmarks use. `workloads` are the four headline ones, for a poll of four options.
import { crowd } from "./tools.js";

/** Enough requests in flight to keep a server flat out. */
export const flooding = { sockets: 50, window: 200 };
const watching = { subscribe: "poll/nodes/<item>/tally", watchKey: '"voters":' };
export const ballot = '{"poll":"<item>","choice":[<cycle 4>],"msgId":"m<n>"}';
export const relayed = (hostKey, content = '"choice":[<cycle 4>]', voter = "v<scattered>") =>
  `{"poll":"<item>",${content},"hostKey":"${hostKey}","voter":"${voter}"}`;

export const put = (method, path, body, hostKey) => ({
  channel: "poll/put",
  message: JSON.stringify({ method, path, body, hostKey }),
});
/** Random pixels in a thousand colours, each with a msgId, as the page sends them. */
export const painting = (canvas) => ({
  channel: "poll/put",
  message: `{"method":"POST","path":"/api/canvases/${canvas}/pixels","msgId":"m<n>","body":{"x":<random 1000>,"y":<random 1000>,"color":"#<random 10>0<random 10>0<random 10>0"}}`,
});
export const options = (count) => Array.from({ length: count }, (_, index) => `Option ${index}`);

export const workloads = {
  votes: () => ({ sockets: 10_000, message: ballot, seconds: 5 }),
  bulk: (hostKey) => ({ ...flooding, message: relayed(hostKey), count: 1_000_000 }),
  hands: () => ({ sockets: 10_000, message: ballot, count: 10_000, ...watching, watchTarget: 10_000 }),
  fanout: () => ({ sockets: 10_000, message: ballot, ...watching, rounds: 9, pauseSeconds: 0.25 }),
};

export const flood = (server, count, plan) => crowd(server, { ...flooding, count, ...plan });
export const relay = (server, count, poll, content, voter) =>
  flood(server, count, { items: [poll.id], message: relayed(poll.hostKey, content, voter) });

export const createPoll = (server, settings = {}) =>
  server.ok("POST", "/api/polls", { title: "Benchmark", options: [..."ABCD"], ...settings });

/** Resolves with the answers to `count` creations, a thousand at a time. */
export async function createMany(server, count, path, body) {
  const socket = await server.connect();
  const made = [];
  const create = () => socket.invokePublish("poll/put", { method: "POST", path, body });
  while (made.length < count) made.push(...(await Promise.all(Array.from({ length: 1000 }, create))));
  return made;
}
