// Accounts, and the operator's commands that make them.
import assert from "node:assert/strict";
import { eventually, plenum } from "./harness.js";

/** Runs a command on the server's data folder, and resolves with its output. */
export async function operate(server, ...words) {
  const { status, stdout, stderr } = await plenum([...words, "--data", server.data]);
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

export const tokenOf = (server, name) => operate(server, "account", "token", name);

/** Resolves with the new account's token. */
export async function addAccount(server, name, ...grants) {
  await operate(server, "account", "add", name, ...grants);
  return tokenOf(server, name);
}

/** A stock client on one particular gateway. The kernel picks, so it connects until it gets that one. */
export async function connectTo(server, gateway, token) {
  server.adminToken ??= await tokenOf(server, "admin");
  const socket = await eventually(async () => {
    const candidate = await server.connect({ token: server.adminToken });
    return (await candidate.invoke("#status")).gateway === gateway ? candidate : candidate.disconnect();
  });
  await socket.authenticate(token ?? (await server.voter()));
  return socket;
}
