// What can stand between a browser and the server: a link that fails, and a TLS proxy under a sub-path.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect, createServer } from "node:net";

/** Listens on loopback until the test ends. Resolves with the port. */
async function listen(test, server, port = 0) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(port, "127.0.0.1"), "listening");
  test.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

function closeTogether(one, other) {
  for (const socket of [one, other])
    socket.on("error", () => {}).on("close", () => [one, other].forEach((end) => end.destroy()));
}

/**
 * Relays TCP. `lose` makes open connections drop a direction's bytes in silence; `refusing` turns new ones away.
 * `holdSockets` keeps new WebSockets from opening until the function that it returns is called.
 */
export async function startFaultyLink(test, serverPort) {
  const connections = [];
  let held;
  const link = {
    holdSockets() {
      let release;
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
    refusing: false,
    lose: (...directions) => connections.forEach((lost) => directions.forEach((direction) => lost.add(direction))),
  };
  const relay = createServer((browser) => {
    if (link.refusing) return browser.destroy();
    const server = connect(serverPort, "127.0.0.1");
    const lost = new Set();
    closeTogether(browser, server);
    // Only a WebSocket is made to fail: the page's files must still load.
    browser.once("data", (head) => head.includes("Upgrade: websocket") && connections.push(lost));
    browser.on("data", async (bytes) => {
      if (bytes.includes("Upgrade: websocket")) await held;
      if (!lost.has("requests")) server.write(bytes);
    });
    server.on("data", (bytes) => lost.has("answers") || browser.write(bytes));
  });
  link.url = `http://127.0.0.1:${await listen(test, relay)}/`;
  return link;
}

/** Serves the server under `prefix`, and nothing outside it. */
export async function startTlsProxy(test, { port, prefix, serverPort }) {
  const command = "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=proxy.test";
  const pem = execFileSync("openssl", command.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
  const forward = (incoming) =>
    request({
      host: "127.0.0.1",
      port: serverPort,
      method: incoming.method,
      path: incoming.url.slice(prefix.length - 1),
      headers: { ...incoming.headers, "x-forwarded-for": "192.0.2.1" },
    }).on("error", () => incoming.destroy());

  const proxy = createTlsServer({ key: pem, cert: pem }, (incoming, response) => {
    if (!incoming.url.startsWith(prefix)) return response.writeHead(404).end();
    incoming
      .pipe(forward(incoming))
      .on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
  });
  proxy.on("upgrade", (incoming, browser) => {
    if (!incoming.url.startsWith(prefix)) return browser.destroy();
    forward(incoming)
      .end()
      .on("upgrade", (answer, server, head) => {
        const headers = Object.entries(answer.headers).map(([name, value]) => `${name}: ${value}\r\n`);
        browser.write(
          Buffer.concat([Buffer.from(`HTTP/1.1 101 Switching Protocols\r\n${headers.join("")}\r\n`), head]),
        );
        closeTogether(browser, server);
        browser.pipe(server).pipe(browser);
      });
  });
  await listen(test, proxy, port);
}
