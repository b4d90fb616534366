// Canvases as the tests and benchmarks use them.
import { once } from "node:events";
import { PNG } from "pngjs";
import WebSocket from "ws";
import { eventually, put } from "./harness.js";

export const WHITE = "#FFFFFF";
export const hexColor = (number) => `#${number.toString(16).padStart(6, "0").toUpperCase()}`;

/** A new canvas, with calls that act on it through `site`. */
export async function createCanvas(site, settings = {}) {
  const created = await site.ok("POST", "/api/canvases", { title: "The wall", ...settings });
  const path = `/api/canvases/${created.id}`;
  const asHost = (method, rest, body) => site.ok(method, path + rest, body, created.hostKey);
  return {
    ...created,
    path,
    asHost,
    channel: `poll/nodes/${created.id}/pixels`,
    paint: (token, x, y, color, headers) =>
      site.api("POST", `${path}/pixels`, { token, headers, body: { x, y, color } }),
    paintOn: (socket, body) => put(socket, "POST", `${path}/pixels`, body),
    fill: (x, y, width, height, color) => asHost("POST", "/fills", { x, y, width, height, color }),
    image: (query = "") => loadImage(`${site.url}${path}/image.png${query}`),
    hostImage: () => loadImage(`${site.url}${path}/image.png`, { Authorization: `Bearer ${created.hostKey}` }),
    /** An image that lacks no change so far. */
    async newestImage() {
      return loadImage((await site.node(`${created.id}/pixels`)).image);
    },
  };
}

/** An image of a canvas, which node messages can be applied to. */
class Picture {
  constructor(bytes, seq) {
    Object.assign(this, PNG.sync.read(bytes), { seq });
  }

  colorAt(x, y) {
    return hexColor(this.data.readUIntBE((x + this.width * y) * 4, 3));
  }

  apply({ seq, fields }) {
    if (seq < this.seq) throw new Error(`seq fell from ${this.seq} to ${seq}`);
    for (const pixel in fields) this.data.write((fields[pixel] ?? WHITE).slice(1), pixel * 4, "hex");
    this.seq = seq;
  }
}

export async function loadImage(url, headers) {
  const response = await fetch(url, { headers });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return new Picture(Buffer.from(await response.arrayBuffer()), Number(response.headers.get("plenum-seq")));
}

/** Follows a canvas on a stock client as docs/canvases.md says to. `picture` is what it shows. */
export async function follow(socket, canvas) {
  const follower = { picture: await eventually(() => canvas.image()) };
  const data = { since: follower.picture.seq };
  const channel = socket.subscribe(canvas.channel, { data });
  (async () => {
    for await (const message of channel) {
      if (message.snapshot) follower.picture = await eventually(() => loadImage(message.image));
      else if (message.seq >= follower.picture.seq) follower.picture.apply(message);
      data.since = message.seq;
    }
  })();
  return follower;
}

/** A watcher on a bare WebSocket, which unlike the stock client can stop reading. */
export async function watchBare(site, canvas, since, onFrame) {
  const socket = new WebSocket(`ws://127.0.0.1:${site.port}/socketcluster/`);
  await once(socket, "open");
  socket.on("message", (frame) => (frame.length < 3 ? socket.send("") : onFrame(frame)));
  socket.send(JSON.stringify({ event: "#handshake", data: {}, cid: 1 }));
  socket.send(JSON.stringify({ event: "#subscribe", data: { channel: canvas.channel, data: { since } }, cid: 2 }));
  return socket;
}

/** The node messages in a bare socket's frames. */
export const messagesIn = (frames) =>
  frames.flatMap((frame) => JSON.parse(frame)).flatMap(({ event, data }) => (event === "#publish" ? [data.data] : []));

/** What a client that had `picture` shows after these frames. */
export async function replay(picture, frames) {
  for (const message of messagesIn(frames)) {
    if (message.snapshot) picture = await loadImage(message.image);
    else picture.apply(message);
  }
  return picture;
}
