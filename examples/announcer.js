// A worker that announces each poll's result once it is final and the audience may see it, on the channel
// "announcements" and on standard output.
//
//   plenum account add announcer --subscribe poll/diff --publish announcements
//   PLENUM_TOKEN=$(plenum account token announcer) node examples/announcer.js http://127.0.0.1:8080/
import { setTimeout as sleep } from "node:timers/promises";
import socketCluster from "socketcluster-client";

const site = process.argv[2] ?? "http://127.0.0.1:8080/";
const url = new URL("socketcluster/", site);
const secure = url.protocol === "https:";
const socket = socketCluster.create({
  hostname: url.hostname,
  port: url.port || (secure ? 443 : 80),
  path: url.pathname,
  secure,
  autoReconnectOptions: { initialDelay: 200, randomness: 200, maxDelay: 5000 },
  authEngine: { loadToken: async () => process.env.PLENUM_TOKEN, saveToken() {}, async removeToken() {} },
});

function giveUp(why) {
  console.error(why);
  process.exit(1);
}

// Repeats a call that a restart of the server has cut short.
async function publish(channel, message) {
  for (;;) {
    try {
      return await socket.invokePublish(channel, message);
    } catch (error) {
      if (!["Unavailable", "TimeoutError", "BadConnectionError"].includes(error.name)) throw error;
    }
  }
}

// The account's grant shows withheld results too, so this asks without it. Undefined if the poll itself is withheld.
async function asTheAudienceSees(id) {
  for (;;) {
    const response = await fetch(new URL(`api/polls/${id}`, site)).catch(() => undefined);
    if (response && response.status < 500) return response.ok ? response.json() : undefined;
    await sleep(500);
  }
}

const announced = new Map(); // each poll's root, which changes only with a new ballot

async function announce(id) {
  const { title, options, tally } = (await asTheAudienceSees(id)) ?? {};
  if (!tally?.final || announced.get(id) === tally.root) return;
  const counts =
    tally.words?.map(({ text, count }) => ({ option: text, count })) ??
    options.map((option, index) => ({ option, count: tally.counts[index] }));
  // A ranking's counts are only its first choices.
  const winners =
    tally.winner === undefined ? undefined : (tally.tied ?? [tally.winner]).map((index) => options[index]);
  const result = { poll: id, title, voters: tally.voters, counts, winners };
  await publish("announcements", result);
  announced.set(id, tally.root);
  console.log(JSON.stringify(result));
}

async function on(event, handle) {
  for await (const data of socket.listener(event)) handle(data);
}

on("connect", ({ isAuthenticated }) => isAuthenticated || giveUp("PLENUM_TOKEN is missing or revoked."));
on("subscribeFail", ({ error }) => giveUp(error.message));
on("kickOut", ({ message }) => giveUp(message));
on("subscribe", () => console.error("Waiting for polls to close."));

// The client sends this object again whenever it reconnects, so keeping `since` up to date is all that resuming takes.
const position = { since: (await publish("poll/get", { node: "home" })).seq };
for await (const { seq, nodes } of socket.subscribe("poll/diff", { data: position })) {
  if (seq <= position.since) continue;
  position.since = seq;
  for (const [node, fields] of Object.entries(nodes)) {
    const [id, part] = node.split("/");
    const mayBeOut = part === "tally" ? fields.final : !part && ("revealed" in fields || "results" in fields);
    if (mayBeOut) await announce(id).catch((error) => console.error(`${id}: ${error.message}`));
  }
}
