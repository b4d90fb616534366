// count.js on Bun, whose sockets are uWebSockets and whose TLS is BoringSSL. It speaks just enough SocketCluster.
/* global Bun */
import { randomUUID } from "node:crypto";
import { channel, port, startCounting, tally, tls } from "./count.js";

const news = () => JSON.stringify({ event: "#publish", data: { channel, data: tally() } });
const cast = startCounting(() => server.publish(channel, news()));

function message(socket, text) {
  const packet = JSON.parse(text);
  if (packet.event === "#publish") return cast(packet, socket, socket.data);
  socket.send(`{"rid":${packet.cid}}`);
  if (packet.event !== "#subscribe") return;
  socket.subscribe(channel);
  socket.send(news());
}

const server = Bun.serve({
  hostname: "127.0.0.1",
  port,
  tls,
  websocket: { message },
  fetch(request) {
    server.upgrade(request, { data: randomUUID() });
  },
});
