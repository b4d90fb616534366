// Rooms as the tests and benchmarks use them.

export const question = { type: "poll", title: "Tea or coffee?", options: ["Tea", "Coffee", "Water"] };

export const createRoom = async (server, settings = {}) =>
  hostedRoom(server, await server.ok("POST", "/api/rooms", { title: "Lecture", ...settings }));

/** Gives a room `call` for the routes below it and `edit` for its polls, both under its current `hostKey`. */
export function hostedRoom(server, room) {
  return Object.assign(room, {
    path: `/api/rooms/${room.id}`,
    call: (method, below, body, token = room.hostKey) => server.ok(method, room.path + below, body, token),
    change: (changes, token) => room.call("PATCH", "", changes, token),
    add: async (item) => (await room.call("POST", "/items", item)).id,
    edit: (poll, changes, token = room.hostKey) => server.ok("PATCH", `/api/polls/${poll}`, changes, token),
    node: async (part = "", token) => (await server.node(`${room.id}${part}`, token)).fields,
  });
}
