// Each feature through each interface, as the server's CPU time for one request.
import { eventually, plenum } from "../../tests/system/harness.js";
import { crowd, median, withServer } from "../tools.js";
import { ballot, createPoll, relayed, workloads } from "../workloads.js";

const brief = { sockets: 1000, seconds: 2 };
const relay = (content) => (poll) => ({
  sockets: 50,
  window: 200,
  count: 300_000,
  message: relayed(poll.hostKey, content),
});
const many = (count, make) => Promise.all(Array.from({ length: count }, make));
const put = (method, path, body) => ({ channel: "poll/put", message: JSON.stringify({ method, path, body }) });
const creation = { title: "Benchmark", options: ["Yes", "No"] };
const options = (count) => Array.from({ length: count }, (_, index) => `Option ${index}`);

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
  "relayed ballot, changed": [
    {},
    (poll) => ({
      ...relay()(poll),
      message: relay('"choice":[<random 4>]')(poll).message.replace("<scattered>", "<random 30000>"),
    }),
  ],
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
  for (let repeat = 0; repeat < 9; repeat++) {
    const start = performance.now();
    const { status, stderr } = await plenum([...words, "--data", server.data]);
    if (status !== 0) throw new Error(stderr);
    times.push(performance.now() - start);
  }
  return median(times);
}

const timeCommands = () =>
  withServer(async (server) => {
    const { id } = await createPoll(server);
    await eventually(async () => (await server.ok("GET", `/api/polls/${id}`)).tally.signature);
    return [
      { name: "plenum get", value: await commandMs(server, "get", id), unit: "ms" },
      { name: "plenum status", value: await commandMs(server, "status"), unit: "ms" },
    ];
  });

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
  return [...rows, ...(await timeCommands())];
}
