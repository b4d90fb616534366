// A quiet server, an idle one, and one at half its top rate.
import { sleep } from "../../tests/system/harness.js";
import { crowd, family, memoryBytes, withServer } from "../tools.js";
import { createPoll, workloads } from "../workloads.js";

const onFreshPoll = (plan) =>
  withServer(async (server) => crowd(server, { items: [(await createPoll(server)).id], ...plan }));

export default async function measure() {
  const idle = await withServer(async (server) => {
    await sleep(1000);
    const { cpuUsEach } = await crowd(server, { sockets: 1, seconds: 10 });
    return { share: cpuUsEach / 10e6, bytes: memoryBytes(family(server.process.pid), "Pss") };
  });
  const quiet = await onFreshPoll({
    ...workloads.fanout(),
    sockets: 100,
    watchKey: '"size":',
    rounds: 500,
    pauseSeconds: 0.02,
  });
  const top = await onFreshPoll(workloads.votes());
  const half = await onFreshPoll({ ...workloads.votes(), rate: top.perSecond / 2 });
  return [
    { name: "idle: CPU", value: 100 * idle.share, unit: "% of a core", target: "under 1" },
    { name: "idle: memory of all processes (PSS)", value: idle.bytes / 1e6, unit: "MB", target: "under 60" },
    { name: "a ballot to 100 screens, median", value: quiet.lastScreenMs, unit: "ms" },
    { name: "a ballot to 100 screens, p99", value: quiet.lastScreenP99Ms, unit: "ms", target: "under 5" },
    { name: "half the top rate", value: half.perSecond, unit: "/s" },
    { name: "half the top rate: answer, p99", value: half.answerP99Ms, unit: "ms", target: "under 50" },
  ];
}
