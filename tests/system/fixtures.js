// Servers, programs and folders that last as long as a test needs them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { startServer, temporaryFolder } from "./harness.js";

/** A server that stops when the test ends. */
export async function serverFor(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

/** A temporary folder that goes when the tests end, after the servers in it. Gives the path of a name inside it. */
export function scratch() {
  const folder = temporaryFolder();
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return (name = "") => join(folder, name);
}

/**
 * A program that stops when the test ends. It collects its `output` and `errors`, and has a `pid` and the promise
 * `exited`. `lines` parses each whole line of its output as JSON.
 */
export function programFor(t, command, args, env) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  const program = { pid: child.pid, output: "", errors: "", exited: once(child, "close") };
  program.lines = () =>
    program.output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  child.stdout.on("data", (text) => (program.output += text));
  child.stderr.on("data", (text) => (program.errors += text));
  t.after(() => (child.kill(), program.exited));
  return program;
}

/** A `wrapper` for `startServer` that runs a shell command first, in the server's own process. */
export const afterShell = (command, ...prefix) => [...prefix, "sh", "-c", `${command} && exec "$@"`, "sh"];
