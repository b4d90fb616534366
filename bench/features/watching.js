// What large audiences cost: presence, joining one node, and watchers spread over many polls.
import { range } from "../../tests/system/numbers.js";
import { crowd, median, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const sockets = 10_000;

// It listens on until the slowest merged update has come.
const joinPresence = (count) =>
  withServer(async (server) => {
    const items = [(await createPoll(server)).id];
    return crowd(server, {
      sockets: count,
      items,
      subscribe: "poll/presence/<item>",
      watchKey: '"count":',
      seconds: 6,
    });
  });

// Every read passes the validator, which reports its count with each heartbeat.
async function requestsChecked(server) {
  await crowd(server, { sockets: 1, seconds: 1 });
  return Number((await server.ok("GET", "/metrics")).match(/^plenum_checked_requests_total\S* (\S+)/m)[1]);
}

const readsToJoin = () =>
  withServer(async (server) => {
    const items = [(await createPoll(server)).id];
    const before = await requestsChecked(server);
    await crowd(server, { sockets, items, subscribe: "poll/nodes/<item>/tally", watchKey: '"voters":' });
    return (await requestsChecked(server)) - before;
  });

const ballotRate = (polls) =>
  withServer(async (server) => {
    const items = (await Promise.all(range(polls).map(() => createPoll(server)))).map(({ id }) => id);
    const watching = { subscribe: "poll/nodes/<item>/tally", watchKey: '"voters":' };
    return (await crowd(server, { ...workloads.votes(), ...watching, items, seconds: 3 })).perSecond;
  });

export default async function measure() {
  const presence = await joinPresence(sockets);
  const [fewer, more] = [await joinPresence(1000), await joinPresence(2000)];
  const reads = await readsToJoin();
  const [one, many] = [[], []];
  while (one.length < 3) {
    one.push(await ballotRate(1));
    many.push(await ballotRate(1000));
  }
  return [
    { name: "10,000 join presence: time", value: sockets / presence.connectsPerSecond, unit: "s", target: "under 5" },
    { name: "10,000 join presence: most messages to a socket", value: presence.mostUpdates, target: "at most 20" },
    { name: "presence traffic, 2,000 against 1,000", value: more.bytesReceived / fewer.bytesReceived, unit: "times" },
    { name: "10,000 subscribe to one node: storage reads", value: reads, target: "a handful" },
    { name: "ballots, one poll with 10,000 watchers", value: median(one), unit: "/s" },
    { name: "ballots, 1,000 polls with 10 watchers each", value: median(many), unit: "/s" },
    {
      name: "the second against the first",
      value: (100 * median(many)) / median(one),
      unit: "%",
      target: "at least 70",
    },
  ];
}
