// Self-signed certificates for 127.0.0.1, and servers that use them.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:tls";
import { scratch, serverFor } from "./fixtures.js";

export const keyKinds = {
  "P-256": "ec -pkeyopt ec_paramgen_curve:P-256",
  "P-384": "ec -pkeyopt ec_paramgen_curve:P-384",
  RSA: "rsa:2048",
};

/** Writes the files `cert` and `key`, as if on the day `madeOn`. `ca` is the first one's text, and `args` serve them. */
export function makeCertificate({
  name = "test",
  kind = "P-256",
  host = "IP:127.0.0.1",
  madeOn,
  path = scratch(),
} = {}) {
  const [cert, key] = [path("fullchain.pem"), path("privkey.pem")];
  const request = `openssl req -x509 -newkey ${keyKinds[kind]} -nodes -subj /CN=${name} -addext subjectAltName=${host}`;
  const [program, ...words] = [...(madeOn ? ["faketime", madeOn] : []), ...request.split(" ")];
  execFileSync(program, [...words, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { cert, key, ca: readFileSync(cert, "utf8"), args: ["--tls-cert", cert, "--tls-key", key] };
}

export async function secureServerFor(t, args = [], certificate = makeCertificate()) {
  const server = await serverFor(t, { args: [...certificate.args, ...args] });
  return Object.assign(server.trust(certificate.ca), { certificate });
}

export async function handshake({ port, tls }, options) {
  const socket = connect({ host: "127.0.0.1", port, ...tls, ...options });
  await once(socket, "secureConnect");
  return socket;
}

/** The certificate that a new connection is shown. */
export async function servedCertificate(site) {
  const socket = await handshake(site, { rejectUnauthorized: false });
  const certificate = socket.getPeerCertificate();
  socket.destroy();
  return certificate;
}
