// Each feature through each interface, as the server's CPU time for one request.
import { eventually } from "../../tests/system/harness.js";
import { command, crowd, median, timeMs, withServer } from "../tools.js";
import { ballot, createPoll, flooding, options, put, relayed, workloads } from "../workloads.js";

const brief = { sockets: 1000, seconds: 2 };
const relay = (content, voter) => (poll) => ({
  ...flooding,
  count: 300_000,
  message: relayed(poll.hostKey, content, voter),
});
const many = (count, make) => Promise.all(Array.from({ length: count }, make));
const creation = { title: "Benchmark", options: ["Yes", "No"] };

// Each is the poll's settings, and the plan.
const cases = {
  "ballot, socket": [{}, () => ({ ...brief, message: ballot })],
  "ballot, HTTP": [
    {},
    async (_, server) => ({
      ...brief,
      tokens: await many(brief.sockets, () => server.voter()),
      http: "POST /api/polls/<item>/votes HTTP/1.1\r\nAuthorization: Bearer <token>\r\nIdempotency-Key: m<n>",
      message: '{"choice":[<cycle 4>]}',
    }),
  ],
  "ballot, socket, public poll": [{ public: true }, () => ({ ...brief, message: ballot })],
  "ballot, socket, 1,000 polls": [
    {},
    async (_, server) => ({
      ...brief,
      items: await many(1000, async () => (await createPoll(server)).id),
      message: ballot,
    }),
  ],
  "relayed ballot, single": [{}, relay()],
  "relayed ballot, changed": [{}, relay('"choice":[<random 4>]', "v<random 30000>")],
  "relayed ballot, multiple of 10": [{ kind: "multiple", options: options(10) }, relay('"choice":[<order 4>]')],
  "relayed ballot, ranked, 5 options": [{ kind: "ranked", options: options(5) }, relay('"choice":[<order 5>]')],
  "relayed ballot, ranked, 25 options": [{ kind: "ranked", options: options(25) }, relay('"choice":[<order 25>]')],
  "relayed word, 100 different": [{ kind: "words", options: [] }, relay('"text":"word <random 100>"')],
  "relayed word, all different": [{ kind: "words", options: [] }, relay('"text":"wörd <n>"')],
  "create a poll, socket": [{}, () => ({ ...brief, ...put("POST", "/api/polls", creation) })],
  "new voter, HTTP": [{}, () => ({ ...brief, http: "POST /api/voters HTTP/1.1" })],
  "read a tally, socket": [{}, () => ({ ...brief, channel: "poll/get", message: '{"node":"<item>/tally"}' })],
  "read a poll with its tally, HTTP": [{}, () => ({ ...brief, http: "GET /api/polls/<item> HTTP/1.1" })],
  "home page, HTTP": [{}, () => ({ ...brief, http: "GET / HTTP/1.1\r\nAccept-Encoding: br" })],
  "a poll's page, HTTP": [{}, () => ({ ...brief, http: "GET /<item> HTTP/1.1\r\nAccept-Encoding: br" })],
  "the script, HTTP": [
    {},
    async (_, server) => {
      const [, script] = (await server.ok("GET", "/")).match(/<script[^>]* src="([^"]+)"/);
      return { ...brief, http: `GET /${script} HTTP/1.1\r\nAccept-Encoding: br` };
    },
  ],
};

const run = (settings, plan) =>
  withServer(async (server) => {
    const poll = await createPoll(server, settings);
    return crowd(server, { items: [poll.id], ...(await plan(poll, server)) });
  });

async function commandMs(server, ...words) {
  const times = [];
  while (times.length < 9) times.push(await timeMs(() => command(...words, "--data", server.data)));
  return median(times);
}

const timeCommands = () =>
  withServer(async (server) => {
    const { id } = await createPoll(server);
    await eventually(async () => (await server.ok("GET", `/api/polls/${id}`)).tally.signature);
    const vote = JSON.stringify({ poll: id, choice: [0] });
    return [
      { name: "plenum get", value: await commandMs(server, "get", id), unit: "ms" },
      { name: "plenum publish", value: await commandMs(server, "publish", "poll/vote", vote), unit: "ms" },
      { name: "plenum status", value: await commandMs(server, "status"), unit: "ms" },
    ];
  });

async function timeWatchers() {
  const fanout = { ...workloads.fanout(), senders: 1, watchKey: '"size":' };
  const sockets = await run({}, () => fanout);
  const streams = await run({}, () => ({ ...fanout, stream: "<item>/tally" }));
  return [
    { name: "a ballot to 10,000 sockets", value: sockets.lastScreenMs, unit: "ms" },
    { name: "a ballot to 10,000 event streams", value: streams.lastScreenMs, unit: "ms" },
    { name: "10,000 open an event stream", value: streams.connectsPerSecond, unit: "/s" },
    { name: "heap for a socket that watches", value: sockets.bytesPerSocket, unit: "bytes" },
    { name: "heap for an event stream", value: streams.bytesPerSocket, unit: "bytes" },
  ];
}

export default async function measure() {
  const rows = [];
  for (const [name, [settings, plan]] of Object.entries(cases)) {
    rows.push({ name, value: (await run(settings, plan)).cpuUsEach, unit: "µs" });
  }
  rows.push({
    name: "HTTP ballot against socket ballot",
    value: rows[1].value / rows[0].value,
    unit: "times",
    target: "at most 2",
  });
  const hands = await run({ results: "afterVote" }, workloads.hands);
  rows.push({ name: "10,000 join and subscribe", value: hands.connectsPerSecond, unit: "/s" });
  rows.push({ name: "hands, with results after voting", value: hands.lastScreenMs, unit: "ms" });
  return [...rows, ...(await timeWatchers()), ...(await timeCommands())];
}
