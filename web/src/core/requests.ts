import { connectionCount, connectionState, hostKey, probe, socket } from "./connection";
import { refusal, sleep, withRetries } from "./errors";
import { memoryKey, tabMemory } from "./memory";
import type { NodeMessage } from "./nodes";
import { Store } from "./store";
import { askEarly } from "./voter";

/** The server remembers a msgId for ten minutes. A repeat after that could take effect twice. */
const RESEND_WINDOW_MS = 9 * 60_000;
const SLOW_ANSWER_MS = 2000;
const TOKEN_WAIT_MS = 10_000;

interface Outgoing {
  lane: string;
  channel: string;
  message: Record<string, unknown>;
  createdMs: number;
}

interface Pending<Answer> {
  message: Record<string, unknown>;
  answer: Promise<Answer>;
}

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return btoa(String.fromCharCode(...bytes))
    .replace(/\+/g, "-")
    .replace(/\//g, "_");
}

/** Publishes until there is an answer, or the server may have forgotten the message's msgId. */
export function ask<Answer>(
  channel: string,
  message: object,
  createdMs = Date.now(),
  mostRepeats?: number,
): Promise<Answer> {
  let slowTimer: ReturnType<typeof setTimeout>;
  return withRetries(async () => {
    if (Date.now() - createdMs >= RESEND_WINDOW_MS) throw refusal({ name: "Expired" });
    clearTimeout(slowTimer);
    slowTimer = setTimeout(probe, SLOW_ANSWER_MS);
    // A msgId is one voter's. Sent as a voter whose token never came, a write would be repeated as another.
    if ("msgId" in message && !socket.signedAuthToken) await socket.listener("authenticate").once(TOKEN_WAIT_MS);
    return (await socket.invokePublish(channel, message)) as Answer;
  }, mostRepeats).finally(() => clearTimeout(slowTimer));
}

/** Sends now or never: for what would be wrong by the time that a lost link is back. */
export async function askOnce<Answer>(channel: string, message: object): Promise<Answer> {
  if (connectionState.value !== "live") throw refusal({ name: "BadConnectionError" });
  return ask(channel, { ...message, hostKey: hostKey() }, Date.now(), 0);
}

/** For each item, how often this browser's other tabs have written to it. They are the same voter. */
export const writesElsewhere = new Store<Record<string, number>>({});
const otherTabs = new BroadcastChannel(memoryKey("writes"));
otherTabs.onmessage = ({ data: id }) =>
  writesElsewhere.set({ ...writesElsewhere.value, [id]: (writesElsewhere.value[id] ?? 0) + 1 });
const itemIn = (lane: string) => /\w{16}/.exec(lane)?.[0];

const outbox = new Set<Outgoing>();
const lastInLane = new Map<string, Pending<unknown>>();

function saveOutbox() {
  const kept = [...outbox].filter(({ message }) => !message.hostKey);
  tabMemory.set("outbox", kept.length ? kept : undefined);
}

// A write with a key is not saved, so leaving the page would drop it.
addEventListener("beforeunload", (event) => {
  if ([...outbox].some(({ message }) => message.hostKey)) event.preventDefault();
});

const firstConnection = new Promise<void>((resolve) => connectionCount.listen(() => resolve()));

/** Until the first connection a ballot tries HTTP. Without an answer, the socket repeats it with the same msgId. */
async function castEarly<Receipt>({ channel, message: { poll, ...ballot }, createdMs }: Outgoing) {
  while (channel === "poll/vote" && connectionCount.value === 0 && Date.now() - createdMs < RESEND_WINDOW_MS) {
    const sent = askEarly<Receipt>(`api/polls/${poll}/votes`, { method: "POST", body: JSON.stringify(ballot) });
    const receipt = await Promise.race([sent, firstConnection]);
    if (receipt) return receipt as Receipt;
    await Promise.race([sleep(SLOW_ANSWER_MS), firstConnection]);
  }
}

/** A write waits for the answer to the one before it in its lane, so a resent write can't overtake a newer one. */
function enqueue<Answer>(outgoing: Outgoing): Promise<Answer> {
  const { lane, channel, message, createdMs } = outgoing;
  const start = async () => (await castEarly<Answer>(outgoing)) ?? ask<Answer>(channel, message, createdMs);
  const answer = lastInLane.get(lane)?.answer.then(start, start) ?? start();
  const finish = () => {
    outbox.delete(outgoing);
    saveOutbox();
    otherTabs.postMessage(itemIn(lane));
    if (lastInLane.get(lane)?.answer === answer) lastInLane.delete(lane);
  };
  outbox.add(outgoing);
  saveOutbox();
  lastInLane.set(lane, { message, answer });
  answer.then(finish, finish);
  return answer;
}

/** The writes that were unanswered when this tab was reloaded, on their way again. */
export const resumedWrites = (tabMemory.get<Outgoing[]>("outbox") ?? []).map((outgoing) => ({
  ...outgoing,
  answer: enqueue(outgoing),
}));

function send<Answer>(lane: string, channel: string, message: object) {
  return enqueue<Answer>({ lane, channel, message: { ...message, msgId: randomId() }, createdMs: Date.now() });
}

/**
 * Any write of the HTTP API, such as `write("POST", "/api/boards/ID/posts", { text })`. It is resent with one msgId
 * through lost links, server restarts and a reload. Resolves once it is on disk, or rejects with a Refusal.
 */
export function write<Answer = unknown>(method: string, path: string, body: object = {}, key = hostKey()) {
  return send<Answer>(path, "poll/put", { method, path, body, hostKey: key });
}

/** A ballot, with the guarantees of `write`. Its lane is the poll's id. */
export function sendBallot<Receipt>(poll: string, ballot: object) {
  return send<Receipt>(poll, "poll/vote", { poll, ...ballot });
}

/** The newest unanswered write to a path (or ballot to a poll), including one from before a reload. */
export const pendingWrite = <Answer>(lane: string) => lastInLane.get(lane) as Pending<Answer> | undefined;

/** One read on `poll/get`: a node's snapshot message, or with `extra` the answer to a query about the node. */
export function read<Answer = NodeMessage>(node: string, extra: object = {}) {
  return ask<Answer>("poll/get", { node, hostKey: hostKey(), ...extra });
}
