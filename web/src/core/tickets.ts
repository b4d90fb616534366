import { strings } from "../strings/common";
import { hostKey, socket } from "./connection";
import { refusal, withRetries } from "./errors";
import { pendingWrite, write } from "./requests";

/** The server remembers a msgId for ten minutes. A repeat after that could take effect twice. */
const TICKET_LIFE_MS = 9 * 60_000;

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
  return withRetries(async () => {
    if (Date.now() - createdMs >= TICKET_LIFE_MS) throw refusal("Expired", strings.notConfirmed);
    return (await socket.invokePublish("poll/put", { ...request, hostKey: hostKey() })) as Answer;
  });
}
