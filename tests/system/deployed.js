// The files in deploy/, run as they are but for paths, ports and the user.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { makeCertificate } from "./certificates.js";
import { programFor, scratch, serverFor } from "./fixtures.js";
import { eventually, freePort, root } from "./harness.js";

/** Copies a file of deploy/ to `target`, with each `[from, to]` replaced. */
export function adapt(source, target, replacements) {
  let text = readFileSync(join(root, "deploy", source), "utf8");
  for (const [from, to] of replacements) {
    if (!text.includes(from)) throw new Error(`deploy/${source} no longer has ${from}`);
    text = text.replaceAll(from, to);
  }
  writeFileSync(target, text);
  return target;
}

/** deploy/plenum.conf, with its data, certificate and challenges under `path`. */
export const packagedConfig = (path, port, plainPort) =>
  adapt("plenum.conf", path("plenum.conf"), [
    ["/var/lib/plenum-acme", path("acme")],
    ["/var/lib/plenum", path("data")],
    ["/etc/plenum/tls/", path() + "/"],
    ["[::]:443", `127.0.0.1:${port}`],
    ["[::]:80", `127.0.0.1:${plainPort}`],
  ]);

/**
 * A server at the public URL `base`, behind nginx with deploy/nginx.conf. `open` resolves with the response to a GET,
 * `listen` with the growing `text` of one, and `connect` with a stock client. All three go through nginx, whose
 * `plainPort` stands for 80, and `logs` gives all that it has logged.
 */
export async function proxiedServerFor(t, args = []) {
  const [path, port, plainPort] = [scratch(), await freePort(), await freePort()];
  const base = `https://127.0.0.1:${port}/live/`;
  const server = await serverFor(t, { args: ["--public-url", base, ...args] });
  const { ca } = makeCertificate({ path });
  const site = adapt("nginx.conf", path("site.conf"), [
    ["listen 443", `listen 127.0.0.1:${port}`],
    ["listen [::]:443 ssl;", ""],
    ["listen 80", `listen 127.0.0.1:${plainPort}`],
    ["listen [::]:80;", ""],
    [":8080", `:${server.port}`],
    ["/etc/letsencrypt/live/example.org", path()],
  ]);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${path(use)};`);
  const main = `daemon off; pid ${path("nginx.pid")}; error_log stderr; events {} http { access_log ${path("access.log")}; ${folders.join(" ")} include ${site}; }`;
  writeFileSync(path("nginx.conf"), main);
  const nginx = programFor(t, "/usr/sbin/nginx", ["-e", "stderr", "-c", path("nginx.conf")]);

  const open = async (url, options) =>
    (await once(get(new URL(url, base), { ca, agent: false, ...options }), "response"))[0];
  async function listen(url) {
    const stream = { text: "" };
    (await open(url)).on("data", (text) => (stream.text += text)).on("error", () => {});
    return stream;
  }
  const connect = (options) =>
    server.connect({ port, secure: true, path: "/live/socketcluster/", wsOptions: { ca }, ...options });
  await eventually(async () => (await open("readyz")).resume().statusCode === 200).catch((error) => {
    throw new Error(`nginx did not start: ${error.message}\n${nginx.errors}`);
  });
  const logs = () => nginx.errors + readFileSync(path("access.log"));
  return { server, base, plainPort, open, listen, connect, logs };
}
