// Clients other than the stock one: a bare WebSocket, a ZeroMQ worker and an event stream.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import WebSocket from "ws";
import { bearer, eventually, root } from "./harness.js";

/** Calls and subscriptions over any transport of SocketCluster packets. */
class PacketClient {
  packets = [];
  #calls = new Map();
  #lastCall = 0;

  take(packet) {
    this.packets.push(packet);
    const call = this.#calls.get(packet.rid);
    if (packet.error) call?.reject(Object.assign(new Error(), packet.error));
    else call?.resolve(packet.data);
  }

  failCalls(error) {
    for (const call of this.#calls.values()) call.reject(error);
  }

  /** `encode` gets the packet, and sends it its own way. */
  call(event, data, encode = (packet) => this.send(packet)) {
    const cid = ++this.#lastCall;
    return new Promise((resolve, reject) => {
      this.#calls.set(cid, { resolve, reject });
      encode({ event, data, cid });
    });
  }

  publish(channel, data) {
    return this.call("#publish", { channel, data });
  }

  subscribe(channel, data) {
    return this.call("#subscribe", { channel, data });
  }

  messagesOn(channel) {
    return this.packets
      .filter((packet) => packet.event === "#publish" && packet.data.channel === channel)
      .map((packet) => packet.data.data);
  }
}

class PlainSocket extends PacketClient {
  constructor(server) {
    super();
    this.ws = new WebSocket(`ws://127.0.0.1:${server.port}/socketcluster/`);
    this.closed = new Promise((resolve) => this.ws.on("close", (code) => resolve(code)));
    this.closed.then((code) => this.failCalls(new Error(`the socket was closed with ${code}`)));
    this.ws.on("error", () => {});
    this.ws.on("message", (bytes) => {
      if (bytes.length === 0) this.ws.send("");
      else if (`${bytes}` !== "#1") for (const packet of [JSON.parse(bytes)].flat()) this.take(packet);
    });
    server.sockets.push(this);
  }

  send(packet) {
    this.ws.send(JSON.stringify(packet));
  }

  disconnect() {
    this.ws.terminate();
  }
}

/** A bare WebSocket, which can stop reading, send any frame, and never reconnects. */
export async function plainSocket(server, { token, handshake = true } = {}) {
  const socket = new PlainSocket(server);
  await once(socket.ws, "open");
  if (handshake) await socket.call("#handshake", { authToken: token });
  return socket;
}

class BusWorker extends PacketClient {
  constructor(server, endpoint, keyFile) {
    super();
    const script = join(root, "tests/system/zeromq_client.py");
    this.child = spawn("/usr/bin/python3", [script, endpoint, keyFile], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.take(JSON.parse(line)));
    server.sockets.push(this);
  }

  send(packet) {
    this.child.stdin.write(`${JSON.stringify(packet)}\n`);
  }

  sendFrames(...frames) {
    this.send({ frames: frames.map((frame) => Buffer.from(frame).toString("hex")) });
  }

  async linked() {
    await eventually(() => this.packets.some((packet) => packet.session));
    return this;
  }

  disconnect() {
    this.child.kill();
  }
}

/** The independent ZeroMQ client, as an account. It is signed in once `linked()` resolves. */
export function busWorker(server, name, { endpoint, keyFile } = {}) {
  const local = `ipc://${server.data}/run/gateway-0.sock`;
  return new BusWorker(server, endpoint ?? local, keyFile ?? join(server.data, "keys", `${name}.key`));
}

/** Opens /api/watch. `messages` collects the events' data, and `lastId` is what a browser would send back. */
export async function watchEvents(server, nodes, { token, headers, query = "" } = {}) {
  const path = `/api/watch?${nodes.map((node) => `node=${node}`).join("&")}${query}`;
  const request = get(server.url + path, { headers: { ...bearer(token), ...headers }, agent: false }).on(
    "error",
    () => {},
  );
  const [response] = await once(request, "response");
  const stream = { response, messages: [], text: "", disconnect: () => request.destroy() };
  stream.of = (id) => stream.messages.filter((message) => message.id === id);
  stream.fieldsOf = (id) => Object.assign({}, ...stream.of(id).map((message) => message.fields));
  let unread = "";
  response.setEncoding("utf8").on("error", () => {});
  response.on("data", (text) => {
    stream.text += text;
    const events = (unread + text).split("\n\n");
    unread = events.pop();
    for (const [, id, data] of events.map((event) => event.match(/^id: (.*)\ndata: (.*)$/)).filter(Boolean)) {
      stream.lastId = id;
      stream.messages.push(JSON.parse(data));
    }
  });
  server.sockets.push(stream);
  return stream;
}
