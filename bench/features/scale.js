// Relaying ten million voters, against one million.
import { eventually } from "../../tests/system/harness.js";
import { crowd, family, memoryBytes, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const relay = (count) =>
  withServer(async (server) => {
    const poll = await createPoll(server);
    const pids = family(server.process.pid);
    const before = memoryBytes(pids);
    const { perSecond } = await crowd(server, { items: [poll.id], ...workloads.bulk(poll.hostKey), count });
    await eventually(async () => (await server.ok("GET", `/api/polls/${poll.id}`)).tally.voters === count);
    return { perSecond, bytesEach: (memoryBytes(pids) - before) / count };
  });

export default async function measure() {
  const [small, large] = [await relay(1e6), await relay(1e7)];
  return [
    { name: "1 million voters", value: small.perSecond, unit: "/s" },
    { name: "10 million voters", value: large.perSecond, unit: "/s" },
    {
      name: "the second against the first",
      value: (100 * large.perSecond) / small.perSecond,
      unit: "%",
      target: "at least 70",
    },
    {
      name: "heap of all processes, 10 million voters",
      value: large.bytesEach,
      unit: "bytes a voter",
      target: "at most 48",
    },
  ];
}
