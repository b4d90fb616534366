// Bare TCP, for what no client library would send.
import { once } from "node:events";
import { connect } from "node:net";
import { eventually } from "./harness.js";

/** A connection that collects what arrives in `text`, a character for each byte. It closes only when told to. */
export async function openWire(server) {
  const socket = connect({ port: server.port, host: "127.0.0.1", noDelay: true, allowHalfOpen: true });
  const wire = {
    socket,
    text: "",
    send: (bytes) => new Promise((resolve) => socket.write(bytes, "latin1", resolve)),
    until: (pattern) => eventually(() => wire.text.match(pattern), 3000),
    statuses: () => [...wire.text.matchAll(/HTTP\/1.1 (\d+)/g)].map(([, status]) => Number(status)),
    /** Resolves with "end" once the server has closed its half, or with an error's code. */
    ended: new Promise((resolve) => socket.on("end", () => resolve("end")).on("error", ({ code }) => resolve(code))),
    disconnect: () => socket.destroy(),
  };
  socket.setEncoding("latin1").on("data", (text) => (wire.text += text));
  server.sockets.push(wire);
  await once(socket, "connect");
  return wire;
}

/** A request's bytes. `start` is its method and target. */
export const request = (start, fields = [], body = "") =>
  [`${start} HTTP/1.1`, "Host: localhost", ...fields, "", body].join("\r\n");

/** Sends bytes, and resolves with the connection once the server has closed it. */
export async function exchange(server, bytes) {
  const wire = await openWire(server);
  await wire.send(bytes);
  await wire.ended;
  return wire;
}
