// What phones cost a server that speaks TLS while they arrive, and what that does to those who are there already.
import { tokenOf } from "../../tests/system/accounts.js";
import { makeCertificate } from "../../tests/system/certificates.js";
import { command, crowd, settledCpu, withServer } from "../tools.js";
import { ballot, createPoll } from "../workloads.js";

const people = 2000;

async function arrivals(server, { cert }) {
  const token = await tokenOf(server, "admin");
  const before = await settledCpu(server);
  await command("rehearse", server.url, "--ca", cert, "--token", token, "--people", `${people}`, "--over", "2s");
  const value = ((await settledCpu(server)) - before) / people;
  return [{ name: "a phone loads the page, joins, votes twice and leaves", value, unit: "µs" }];
}

async function storm(server) {
  const voting = { items: [(await createPoll(server)).id], sockets: 100, message: ballot, rate: 1000, seconds: 2 };
  const alone = await crowd(server, voting);
  const [beside, arriving] = await Promise.all([crowd(server, voting), crowd(server, { sockets: 10_000 })]);
  return [
    {
      name: "a ballot's answer at p99: alone; while 10,000 connect",
      value: [alone.answerP99Ms, beside.answerP99Ms],
      unit: "ms",
    },
    { name: "those connect at", value: arriving.connectsPerSecond, unit: "/s" },
  ];
}

export default async function measure() {
  const certificate = makeCertificate();
  const secure = (work) =>
    withServer((server) => work(server.trust(certificate.ca), certificate), { args: certificate.args });
  return [...(await secure(arrivals)), ...(await secure(storm))];
}
