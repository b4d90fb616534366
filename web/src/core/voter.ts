// This browser's voter: one token, for the socket and for what is sent before there is one.
import AuthEngine from "socketcluster-client/lib/auth";
import { startsEarly } from "./arrival";
import { type Refusal, refusal, sleep } from "./errors";
import { memoryKey, tabMemory } from "./memory";

const HTTP_PATIENCE_MS = 6000;
const SOCKET_PATIENCE_MS = 2000;
/** The socket, or a later try, may do better than these. */
const UNSETTLED_NAMES = ["Unauthorized", "RateLimited", "Unavailable", "Timeout"];

export const TOKEN_NAME = memoryKey("token");

/** Resolves with nothing if the request is lost or slow, in which case it may still take effect. */
async function tryHttp<Answer>(path: string, request: RequestInit): Promise<Answer | undefined> {
  const sent = fetch(path, request)
    .then((response) => response.json())
    .catch(() => undefined);
  const answer: (Answer & { error?: Refusal }) | undefined = await Promise.race([sent, sleep(HTTP_PATIENCE_MS)]);
  if (!answer?.error) return answer;
  if (!UNSETTLED_NAMES.includes(answer.error.name)) throw refusal(answer.error);
}

const saved = new AuthEngine() as AuthEngine & { isLocalStorageEnabled: boolean };
const savedToken = async () => (await saved.loadToken(TOKEN_NAME)) ?? tabMemory.get<string>("token") ?? null;

/** Unanswered writes survive a reload in the tab's memory, so where the browser keeps no token, the tab must. */
async function saveToken(name: string, token: string) {
  if (!saved.isLocalStorageEnabled) tabMemory.set("token", token);
  return saved.saveToken(name, token);
}

/** The socket has found no token and is being given one. A ballot sent with any other would be repeated as a second voter's. */
let socketLeads = false;
let becoming: Promise<void> | undefined;

async function becomeVoter() {
  if (await savedToken()) return;
  const voter = await tryHttp<{ token: string }>("api/voters", { method: "POST" }).catch(() => undefined);
  // Another tab may have been quicker, and have voted already.
  if (voter && !(await savedToken()) && !socketLeads) await saveToken(TOKEN_NAME, voter.token);
}

const haveToken = () => (becoming ??= becomeVoter().finally(() => (becoming = undefined)));
if (startsEarly) void haveToken();

/** A request as this browser's voter, before there is a socket. Rejects with a final refusal, and else is as `tryHttp`. */
export async function askEarly<Answer>(path: string, request?: RequestInit) {
  if (!socketLeads) await haveToken();
  const token = await savedToken();
  if (!token || socketLeads) return undefined;
  return tryHttp<Answer>(path, { ...request, headers: { Authorization: `Bearer ${token}` } });
}

export const authEngine: AuthEngine.AGAuthEngine = {
  async loadToken() {
    await Promise.race([becoming, sleep(SOCKET_PATIENCE_MS)]);
    const token = await savedToken();
    socketLeads = !token;
    return token;
  },
  saveToken,
  removeToken(name) {
    tabMemory.set("token", undefined);
    return saved.removeToken(name);
  },
};
