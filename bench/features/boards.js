// Up and down votes against poll ballots, and a board of 100,000 posts against one of 1,000.
import { once } from "node:events";
import WebSocket from "ws";
import { createBoard } from "../../tests/system/boards.js";
import { seededRandom } from "../../tests/system/numbers.js";
import { eventually, sleep, put } from "../../tests/system/harness.js";
import { settledCpu, timeMs, withServer } from "../tools.js";

const VOTERS = 50;
const WRITES_A_FRAME = 200;
const VOTES = 500_000;
const BACKGROUND_VOTES_A_SECOND = 2000;
const VOTES_BETWEEN_PAGES = 100_000;
const SAMPLES = 300;

const random = seededRandom(1);
const percentile = (values, share) => values.sort((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const publication = (channel, data) => `{"event":"#publish","data":{"channel":"${channel}","data":${data}},"cid":2}`;
const ballot = (poll, choice) => publication("poll/vote", `{"poll":"${poll}","choice":[${choice}]}`);
const vote = (post, value) =>
  publication("poll/put", `{"method":"PUT","path":"/api/posts/${post}/vote","body":{"value":${value}}}`);

/**
 * A voter on a bare socket. Resolves with `send(packets)`. The stock client is slower than the server, and `crowd`
 * can't make every vote differ from the voter's last one on that post.
 */
async function lightVoter(site) {
  const socket = new WebSocket(`${site.url.replace("http", "ws")}/socketcluster/`);
  await once(socket, "open");
  let waiting;
  socket.on("message", (bytes) => {
    const text = bytes.toString("latin1");
    if (text === "") return socket.send("");
    if (text.includes('"error"')) return waiting.reject(new Error(text.slice(0, 300)));
    for (let at = 0; (at = text.indexOf('"rid"', at) + 1);) if (--waiting.left === 0) waiting.resolve();
  });
  function send(packets) {
    socket.send(`[${packets}]`);
    return new Promise((resolve, reject) => (waiting = { left: packets.length, resolve, reject }));
  }
  await send([JSON.stringify({ event: "#handshake", data: { authToken: await site.voter() }, cid: 1 })]);
  return send;
}

/** Sends `count` writes as fast as they are answered. `packet(voter, turn)` makes one. */
function flood(voters, count, packet) {
  const each = count / voters.length;
  return Promise.all(
    voters.map(async (send, voter) => {
      for (let turn = 0; turn < each; turn += WRITES_A_FRAME) {
        await send(
          Array.from({ length: Math.min(WRITES_A_FRAME, each - turn) }, (_, index) => packet(voter, turn + index)),
        );
      }
    }),
  );
}

async function measureFlood(site, voters, packet) {
  const cpuBefore = await settledCpu(site);
  const start = performance.now();
  await flood(voters, VOTES, packet);
  const rate = (1000 * VOTES) / (performance.now() - start);
  return { rate, cost: ((await settledCpu(site)) - cpuBefore) / VOTES };
}

/** A board whose `anyVote(voter)` falls on any post alike, and always changes that voter's vote. */
async function filledBoard(site, voters, size) {
  const board = await createBoard(site);
  const body = { text: "A question of a usual length: how does this scale to a much larger audience?" };
  const post = publication("poll/put", JSON.stringify({ method: "POST", path: `/api/boards/${board.id}/posts`, body }));
  await flood(voters, size, () => post);
  const cast = new Int8Array(voters.length * size);
  function anyVote(voter) {
    const number = 3 + random(size - 2);
    const at = voter * size + number - 1;
    cast[at] = -cast[at] || (random(3) ? 1 : -1);
    return vote(`${board.id}-${number}`, cast[at]);
  }
  return { ...board, anyVote };
}

/** Runs `work` while votes arrive at a steady rate. Returns its result and the stages' CPU time for each vote. */
async function underVotes(site, voters, board, work) {
  const cpuBefore = await settledCpu(site);
  const start = performance.now();
  let sent = 0;
  let working = true;
  const share = BACKGROUND_VOTES_A_SECOND / 1000;
  const background = voters.map(async (send, voter) => {
    for (let turn = voter; working; turn += voters.length, sent++) {
      await sleep(start + turn / share - performance.now());
      await send([board.anyVote(voter)]);
    }
  });
  const result = await work().finally(() => (working = false));
  await Promise.all(background);
  return { result, cost: ((await settledCpu(site)) - cpuBefore) / sent };
}

async function timed(action) {
  const times = [];
  for (let sample = 0; sample < SAMPLES; sample++) times.push(await timeMs(() => action(sample)));
  return times;
}

/** Posts 1 and 2 lead the board on a tie, which one voter then breaks and restores. */
async function listingDelays(site, voters, board) {
  const [first, second] = [`${board.id}-1`, `${board.id}-2`];
  for (const post of [first, second]) await Promise.all(voters.map((send) => send([vote(post, 1)])));
  const socket = await site.connect();
  const listing = socket.subscribe(`poll/nodes/${board.id}/top`).createConsumer();
  async function leads(post) {
    while ((await listing.next()).value.fields.ids?.[0] !== post);
  }
  await leads(first);
  const flip = (sample) =>
    Promise.all([
      put(socket, "PUT", `/api/posts/${second}/vote`, { value: 1 - (sample % 2) }),
      leads(sample % 2 ? first : second),
    ]);
  return (await underVotes(site, voters, board, () => timed(flip))).result;
}

async function pageTimes(board) {
  let cursor = "";
  return timed(async () => (cursor = (await board.page({ sort: "top", cursor })).next));
}

/** A reader's second page, when most posts have moved since their first. */
async function latePageTimes(voters, board) {
  const { next } = await board.page({ sort: "top" });
  await flood(voters, VOTES_BETWEEN_PAGES, board.anyVote);
  return timed(() => board.page({ sort: "top", cursor: next }));
}

/** From killing the indexer until its successor has the board in memory again. */
const rebuildTime = (site, board) =>
  timeMs(async () => {
    await site.kill("indexer");
    await eventually(() => board.page({ limit: 1 }), 60_000);
  });

async function measure(site) {
  const voters = await Promise.all(Array.from({ length: VOTERS }, () => lightVoter(site)));
  const poll = await site.ok("POST", "/api/polls", { title: "Ballots", options: ["A", "B"] });
  const ballots = await measureFlood(site, voters, (_voter, turn) => ballot(poll.id, turn % 2));
  const small = await filledBoard(site, voters, 1000);
  const onSmall = await measureFlood(site, voters, small.anyVote);
  const large = await filledBoard(site, voters, 100_000);
  const onLarge = await measureFlood(site, voters, large.anyVote);
  const steadySmall = await underVotes(site, voters, small, () => sleep(3000));
  const steadyLarge = await underVotes(site, voters, large, () => sleep(3000));
  const delays = await listingDelays(site, voters, large);
  const pages = await pageTimes(large);
  const latePages = await latePageTimes(voters, large);
  const rebuild = await rebuildTime(site, large);
  const steady = `at ${BACKGROUND_VOTES_A_SECOND} votes/s`;
  return [
    { name: "poll ballots", value: ballots.rate, unit: "/s" },
    { name: "votes on 1,000 posts", value: onSmall.rate, unit: "/s" },
    { name: "votes on 100,000 posts", value: onLarge.rate, unit: "/s" },
    {
      name: "votes on 1,000 posts against ballots",
      value: onSmall.rate / ballots.rate,
      unit: "times",
      target: "at least 0.5",
    },
    { name: "CPU for a vote on 1,000 posts, flat out", value: onSmall.cost, unit: "µs" },
    {
      name: "on 100,000 posts against 1,000, flat out",
      value: onLarge.cost / onSmall.cost,
      unit: "times",
      target: "at most 2",
    },
    { name: `CPU for a vote on 1,000 posts, ${steady}`, value: steadySmall.cost, unit: "µs" },
    {
      name: `on 100,000 posts against 1,000, ${steady}`,
      value: steadyLarge.cost / steadySmall.cost,
      unit: "times",
      target: "at most 2",
    },
    {
      name: `vote to listing, 100,000 posts, ${steady}, p99`,
      value: percentile(delays, 0.99),
      unit: "ms",
      target: "at most 100",
    },
    { name: "a page of 50 from 100,000 posts, median", value: percentile(pages, 0.5), unit: "ms", target: "at most 5" },
    { name: "a page of 50 from 100,000 posts, p99", value: percentile(pages, 0.99), unit: "ms" },
    {
      name: "the next page after 100,000 votes, median",
      value: percentile(latePages, 0.5),
      unit: "ms",
      target: "at most 5",
    },
    { name: "restart of the indexer to a page of 100,000 posts", value: rebuild, unit: "ms" },
  ];
}

export default () => withServer(measure);
