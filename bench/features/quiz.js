// A quiz answered by as many named players as a room holds: what closing, exporting and recounting it cost.
import { eventually, watch } from "../../tests/system/harness.js";
import { createRoom, question } from "../../tests/system/rooms.js";
import { timeMs, withServer } from "../tools.js";

const players = 100_000;
const inFlight = 200;

async function play(socket, room, poll) {
  const { id, path, hostKey } = room;
  let next = 0;
  const relay = async () => {
    for (let number = next++; number < players; number = next++) {
      const voter = `viewer ${number}`;
      const naming = { method: "PUT", path: `${path}/nickname`, body: { nickname: voter, voter }, hostKey };
      await Promise.all([
        socket.invokePublish("poll/put", naming),
        socket.invokePublish("poll/vote", { poll, choice: [number % 3], room: id, voter, hostKey }),
      ]);
    }
  };
  await Promise.all(Array.from({ length: inFlight }, relay));
}

export default () =>
  withServer(async (server) => {
    const room = await createRoom(server);
    const poll = await room.add({ ...question, correct: [1], timerSeconds: 600, shown: true });
    const socket = await server.connect();
    const leaderboard = await watch(socket, `${room.id}/leaderboard`);
    const playMs = await timeMs(() => play(socket, room, poll));
    const closeMs = await timeMs(() => room.edit(poll, { closed: true }));
    const scoreMs = await timeMs(() => leaderboard.until((fields) => fields.players === players));
    const exportMs = await timeMs(() => room.call("GET", "/answers.csv"));

    const token = await server.voter();
    const killed = await server.kill("tabulator");
    await eventually(() => server.pidsOf("tabulator").some((pid) => pid !== killed));
    await server.ready();
    const standing = async () => (await room.call("GET", "/standing", undefined, token)).players === players;
    const recountMs = await timeMs(() => eventually(standing));
    return [
      { name: "100,000 players: a nickname and an answer", value: players / (playMs / 1000), unit: "/s" },
      { name: "closing the quiz", value: closeMs, unit: "ms" },
      { name: "from then to the leaderboard on a screen", value: scoreMs, unit: "ms" },
      { name: "exporting the answers", value: exportMs, unit: "ms" },
      { name: "scoring the room again in a new tabulator", value: recountMs, unit: "ms" },
    ];
  });
