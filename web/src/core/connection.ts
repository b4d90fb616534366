// The package's index would add a UUID library that a page has no use for.
import ClientSocket from "socketcluster-client/lib/clientsocket";
import { Store } from "./store";
import { base } from "./urls";
import { authEngine, TOKEN_NAME } from "./voter";

const PROBE_TIMEOUT_MS = 1500;
const TICK_MS = 1000;
/** A visible page whose timer is this late was frozen, and whatever its socket says is out of date. */
const FROZEN_MS = 4000;

export const socket = new ClientSocket({
  host: base.host,
  secure: base.protocol === "https:",
  path: `${base.pathname}socketcluster/`,
  authTokenName: TOKEN_NAME,
  authEngine,
  connectTimeout: 8000,
  autoReconnectOptions: { initialDelay: 200, randomness: 800, multiplier: 1.3, maxDelay: 2500 },
});

export const connectionState = new Store<"connecting" | "live" | "reconnecting">("connecting");

/** Counts the connections made. Depend on it to read again whatever isn't pushed. */
export const connectionCount = new Store(0);

let key: string | undefined;

/** The key that goes with every subscription, read and write of this page. Only the console has one. */
export const hostKey = () => key;

/** Call before anything subscribes. */
export function actAsHost(newKey: string) {
  key = newKey;
}

export async function consume<T>(stream: AsyncIterable<T>, handle: (value: T) => void) {
  for await (const value of stream) handle(value);
}

function reconnect() {
  connectionState.set("reconnecting");
  socket.reconnect();
}

let probing = false;

/** A socket whose link has gone stays "open" for a long time. This asks for any answer, and reconnects without one. */
export async function probe() {
  if (socket.state !== socket.OPEN) return socket.connect();
  if (probing) return;
  probing = true;
  const probedId = socket.id;
  try {
    await socket.invoke("#authenticate", socket.signedAuthToken, { ackTimeout: PROBE_TIMEOUT_MS });
  } catch (error) {
    if ((error as Error).name === "TimeoutError" && socket.id === probedId) reconnect();
  }
  probing = false;
}

void consume(socket.listener("connect"), () => {
  connectionState.set("live");
  connectionCount.set(connectionCount.value + 1);
});
void consume(socket.listener("close"), () => connectionState.set("reconnecting"));

let lastTickMs = Date.now();
setInterval(() => {
  if (!document.hidden && Date.now() - lastTickMs > FROZEN_MS) reconnect();
  lastTickMs = Date.now();
}, TICK_MS);

function wake() {
  lastTickMs = Date.now();
  reconnect();
}

document.addEventListener("resume", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("offline", () => void probe());
document.addEventListener("visibilitychange", () => {
  lastTickMs = Date.now();
  if (!document.hidden) void probe();
});

// Tabs opened together are each given a token. All take the one that was saved last, so a browser is one voter.
addEventListener("storage", (event) => {
  const saved = event.key === TOKEN_NAME && localStorage.getItem(TOKEN_NAME);
  if (saved && saved !== socket.signedAuthToken) socket.reconnect();
});
