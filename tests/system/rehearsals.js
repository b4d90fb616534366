// A server to rehearse on, and the command.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { operate, tokenOf } from "./accounts.js";
import { serverFor } from "./fixtures.js";
import { plenum } from "./harness.js";

/** Resolves with the report, and the exit `status`. */
export async function rehearse(words, token = "") {
  const { status, stdout, stderr } = await plenum(["rehearse", ...words], {
    env: { ...process.env, PLENUM_TOKEN: token },
  });
  if (!stdout) throw new Error(stderr);
  return { status, ...JSON.parse(stdout) };
}

export const itemsOf = async (server) => JSON.parse(await operate(server, "item", "list"));

/** A server that holds loopback to its limits. `target` is the words that aim a rehearsal at it. */
export async function venueFor(t, { certificate, args = [] } = {}) {
  const server = await serverFor(t, { args: ["--trust-loopback", "false", ...(certificate?.args ?? []), ...args] });
  const target = certificate ? [`https://127.0.0.1:${server.port}`, "--ca", certificate.cert] : [server.url];
  return { server, target, token: await tokenOf(server, "admin") };
}

/** A way to a plain server, at `url`. It collects the `requests`, and passes what comes back through `alter`. */
export async function relayFor(t, server, alter = (text) => text) {
  const relay = { requests: "" };
  const listener = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    near.on("data", (bytes) => (relay.requests += bytes.toString("latin1"))).pipe(far);
    far.on("data", (bytes) => near.write(alter(bytes.toString("latin1")), "latin1"));
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy()).on("end", () => near.end());
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close());
  relay.url = `http://127.0.0.1:${listener.address().port}`;
  return relay;
}
