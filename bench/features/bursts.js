// A whole audience asks a tabulator or an indexer for something in the same instant.
import { createRoom } from "../../tests/system/rooms.js";
import { crowd, settledCpu, withServer } from "../tools.js";
import { ballot, createMany, createPoll, flood, options, put, relay } from "../workloads.js";

const audience = 10_000;
const coldPolls = 5000;

async function burst(server, name, path, plan = {}) {
  await settledCpu(server);
  const http = `GET ${path} HTTP/1.1${plan.tokens ? "\r\nAuthorization: Bearer <token>" : ""}`;
  const { seconds, refused } = await crowd(server, {
    sockets: audience,
    count: audience,
    allowErrors: true,
    http,
    ...plan,
  });
  return [
    { name: `10,000 ask for ${name}: until the last is answered`, value: 1000 * seconds, unit: "ms" },
    { name: "of those, refused", value: (100 * refused) / audience, unit: "%" },
  ];
}

async function questions(server) {
  const room = await createRoom(server);
  const poll = await createPoll(server);
  await relay(server, audience, poll);
  const board = await server.ok("POST", "/api/boards", { title: "Board" });
  await flood(server, audience, put("POST", `/api/boards/${board.id}/posts`, { text: "Question <n>" }));
  return [
    ...(await burst(server, "their standing", `${room.path}/standing`, { tokens: await server.voters(100) })),
    ...(await burst(server, "a proof", `/api/polls/${poll.id}/proof?index=<n>`)),
    ...(await burst(server, "a page of 50 posts", `/api/boards/${board.id}/posts?sort=top&limit=50`)),
  ];
}

async function coldCounts(server) {
  const polls = await createMany(server, coldPolls, "/api/polls", { title: "Poll", options: options(4) });
  await settledCpu(server);
  await server.restart();
  const { lastScreenMs } = await crowd(server, {
    sockets: coldPolls,
    count: coldPolls,
    items: polls.map(({ id }) => id),
    message: ballot,
    subscribe: "poll/nodes/<item>/tally",
    watchKey: '"voters":',
    watchTarget: 1,
  });
  return [{ name: "5,000 idle polls take a ballot each: until all show it", value: lastScreenMs, unit: "ms" }];
}

export default async () => [...(await withServer(questions)), ...(await withServer(coldCounts))];
