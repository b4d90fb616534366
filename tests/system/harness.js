// Starts real Plenum processes on loopback, and talks to them as users do.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import socketCluster from "socketcluster-client";
import { checkerFor } from "./schemas.js";

export { sleep };
export const root = fileURLToPath(new URL("../../", import.meta.url));
export const binary = process.env.PLENUM_BINARY ?? join(root, "build/plenum");
export const stages = ["gateway", "validator", "storage", "tabulator", "indexer"];

const checkers = {};
// Benchmarks share this file, and go without.
const schemas = (program = binary) =>
  process.env.NODE_TEST_CONTEXT ? (checkers[program] ??= checkerFor(program)) : undefined;

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "plenum-test-"));

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Calls `check` until it returns something truthy without throwing, and resolves with that. */
export async function eventually(check, timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    let failure = new Error(`never held: ${check}`);
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw failure;
    await sleep(15);
  }
}

/** Runs a `plenum` command to its end. */
export function plenum(args, options = {}) {
  return new Promise((resolve) => {
    execFile(binary, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/**
 * Subscribes a stock client to a channel. `messages` collects what arrives. For a node, `fields` is their sum.
 * Rejects with the server's error if the subscription is refused.
 */
export async function subscribe(socket, name, data) {
  const channel = socket.subscribe(name, { data });
  const seen = {
    channel,
    messages: [],
    fields: {},
    until: (check, timeoutMs) =>
      eventually(() => check(seen.fields, seen), timeoutMs).catch((error) => {
        throw new Error(`${error.message}\n${name} ended with ${JSON.stringify(seen.messages.at(-1))?.slice(0, 500)}`);
      }),
  };
  (async () => {
    for await (const message of channel) {
      seen.messages.push(message);
      if (message?.snapshot) {
        schemas()?.snapshot(message);
        seen.fields = {};
      }
      for (const [field, value] of Object.entries(message?.fields ?? {})) {
        if (value === null) delete seen.fields[field];
        else seen.fields[field] = value;
      }
    }
  })();
  const outcome = await Promise.race([channel.listener("subscribe").once(), channel.listener("subscribeFail").once()]);
  if (outcome.error) throw outcome.error;
  return seen;
}

export const watch = (socket, node, data) => subscribe(socket, `poll/nodes/${node}`, data);

/** Any write of the HTTP API over a socket. */
export const put = (socket, method, path, body, hostKey) =>
  socket.invokePublish("poll/put", { method, path, body, hostKey });

export const bearer = (token) => token && { authorization: `Bearer ${token}` };

/** Headers that make a request come from `address`, by way of the trusted proxy on loopback. */
export const from = (address) => ({ "x-forwarded-for": address });

/** Node's own `fetch` can't be told whom to trust. */
async function fetchTrusting(tls, url, { body, ...options }) {
  const [response] = await once(request(url, { ...tls, ...options }).end(body), "response");
  return new Response(Buffer.concat(await response.toArray()), {
    status: response.statusCode,
    headers: response.headers,
  });
}

/** A client of a server that is already listening on `port`. */
export class Site {
  sockets = [];

  constructor(port) {
    this.port = port;
    this.url = `http://127.0.0.1:${port}`;
  }

  /** From now on it speaks TLS, and trusts the PEM certificates `ca`, for `servername` or else for its address. */
  trust(ca, servername) {
    return Object.assign(this, { tls: { ca, servername }, url: `https://127.0.0.1:${this.port}` });
  }

  /** Resolves with `{status, headers, body}`. `token` is a JWT or a host key; a string or Buffer `body` goes as is. */
  async api(method, path, { body, token, headers } = {}) {
    const send = this.tls ? fetchTrusting.bind(null, this.tls) : fetch;
    const response = await send(this.url + path, {
      method,
      headers: { ...bearer(token), ...headers },
      body: typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type") === "application/json" && bytes.length > 0;
    const answer = isJson ? JSON.parse(bytes) : `${bytes}`;
    if (isJson) schemas(this.program)?.answer(method, path, response.status, answer);
    return { status: response.status, headers: response.headers, bytes, body: answer };
  }

  /** The same, but resolves with the body and throws on an error. */
  async ok(method, path, body, token) {
    const response = await this.api(method, path, { body, token });
    if (response.status >= 400) throw Object.assign(new Error(), response.body.error);
    return response.body;
  }

  /** A node's snapshot message. */
  node(id, token) {
    return this.ok("GET", `/api/nodes/${id}`, undefined, token);
  }

  async voter() {
    return (await this.ok("POST", "/api/voters")).token;
  }

  voters(count) {
    return Promise.all(Array.from({ length: count }, () => this.voter()));
  }

  /** A stock client, signed in with `token` or as a new voter. Other options go to the client. */
  async connect({ token, ...options } = {}) {
    let saved = token ?? null;
    const socket = socketCluster.create({
      hostname: "127.0.0.1",
      port: this.port,
      ...(this.tls && { secure: true, wsOptions: this.tls }),
      autoReconnectOptions: { initialDelay: 50, randomness: 100, maxDelay: 500 },
      authEngine: {
        saveToken: async (_name, value) => (saved = value),
        removeToken: async () => (saved = null),
        loadToken: async () => saved,
      },
      ...options,
    });
    this.sockets.push(socket);
    await eventually(() => socket.signedAuthToken && socket.state === socket.OPEN);
    return socket;
  }

  ready(timeoutMs) {
    return eventually(async () => (await this.api("GET", "/readyz")).status === 200, timeoutMs);
  }

  disconnectAll() {
    for (const socket of this.sockets.splice(0)) socket.disconnect();
  }
}

export const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);

/** A process's first argument, unless it has gone. */
export const wordOf = (pid) =>
  existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[1];

export const upArguments = (data, port) => ["up", "--data", data, "--listen", `127.0.0.1:${port}`];

class Server extends Site {
  log = "";

  constructor(port, { data, args = [], env = {}, wrapper = [], program = binary }) {
    super(port);
    this.program = program;
    this.ownFolder = data ? undefined : temporaryFolder();
    this.data = data ?? join(this.ownFolder, "data");
    this.command = [...wrapper, program, ...upArguments(this.data, port), ...args];
    this.env = { ...process.env, ...env };
  }

  async start() {
    this.process = spawn(this.command[0], this.command.slice(1), { env: this.env, stdio: ["ignore", "pipe", "pipe"] });
    const child = this.process;
    const killChild = () => child.kill("SIGKILL");
    process.on("exit", killChild);
    this.exited = once(child, "exit").then(() => process.off("exit", killChild));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += text));
    await this.ready().catch((error) => {
      killChild();
      throw new Error(`the server did not start: ${error.message}\n${this.log}`);
    });
    return this;
  }

  /** The ids of the running processes of a stage. */
  pidsOf(stage) {
    return childrenOf(this.process.pid).filter((child) => wordOf(child) === stage);
  }

  /** The id of the gateway with this index, if it is running. */
  gatewayPid(index) {
    const hasIndex = (pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(`--gateway-index\0${index}\0`);
    return this.pidsOf("gateway").find(hasIndex);
  }

  /** Signals a stage. `up` restarts it if it dies. */
  async kill(stage, signal = "SIGKILL") {
    const pid = await eventually(() => this.pidsOf(stage)[0]);
    process.kill(pid, signal);
    return pid;
  }

  /** Stops the processes, and keeps the data for `start`. */
  async halt(signal = "SIGTERM") {
    this.process.kill(signal);
    await this.exited;
  }

  async restart() {
    await this.halt();
    await this.start();
  }

  async stop() {
    this.disconnectAll();
    await this.halt();
    if (this.ownFolder) rmSync(this.ownFolder, { recursive: true, force: true });
  }
}

/** Runs `plenum up` and waits until it is ready. Options: `args`, `env`, `data`, `port`, `program`, `wrapper` (such as taskset). */
export async function startServer(options = {}) {
  return new Server(options.port ?? (await freePort()), options).start();
}
