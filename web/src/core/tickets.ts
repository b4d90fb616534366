import { hostKey } from "./connection";
import { ask, pendingWrite, write } from "./requests";

/** What it takes to get a write's answer on a later page. It holds no key, so it may be stored. */
export interface Ticket {
  request: { method: string; path: string; body: object; msgId: unknown };
  createdMs: number;
}

/** A `write` for code that loads late, by when a write from before a reload may have been answered and forgotten. */
export function writeWithTicket(method: string, path: string, body: object): Ticket {
  write(method, path, body).catch(() => undefined);
  return { request: { method, path, body, msgId: pendingWrite(path)?.message.msgId }, createdMs: Date.now() };
}

/** The answer to a ticket's write. If it has gone by, this asks again with the same msgId. */
export async function answerTo<Answer>({ request, createdMs }: Ticket): Promise<Answer> {
  const pending = pendingWrite<Answer>(request.path);
  if (pending && pending.message.msgId === request.msgId) return pending.answer;
  await pending?.answer.catch(() => undefined);
  return ask("poll/put", { ...request, hostKey: hostKey() }, createdMs);
}
