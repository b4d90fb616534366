// A worker that announces each poll's result when it closes, on the channel "announcements" and on standard output.
//
//   plenum account add announcer --subscribe 'poll/diff,poll/nodes/*' --publish announcements
//   PLENUM_TOKEN=$(plenum account token announcer) node examples/announcer.js http://127.0.0.1:8080/
import socketCluster from "socketcluster-client";

const url = new URL("socketcluster/", process.argv[2] ?? "http://127.0.0.1:8080/");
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

async function announce(id) {
  const read = async (node) => (await publish("poll/get", { node })).fields;
  const [poll, tally] = await Promise.all([read(id), read(`${id}/tally`)]);
  const counts = (poll.options ?? []).map((option, index) => ({ option, count: tally.counts[index] }));
  const result = { poll: id, title: poll.title, voters: tally.voters, counts };
  await publish("announcements", result);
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
  for (const [id, fields] of Object.entries(nodes)) {
    if (!id.endsWith("/tally") || fields.final !== true) continue;
    await announce(id.slice(0, -"/tally".length)).catch((error) => console.error(`${id}: ${error.message}`));
  }
}
