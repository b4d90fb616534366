// This browser's voter: one token, for the socket and for what is sent before there is one.
import AuthEngine from "socketcluster-client/lib/auth";
import { startsEarly } from "./arrival";
import { sleep } from "./errors";
import { memoryKey } from "./memory";

const SHORTCUT_PATIENCE_MS = 2000;

export const TOKEN_NAME = memoryKey("token");

/**
 * A POST for something that the socket would do later. Resolves with nothing if it is refused, lost or slow, in which
 * case it may still take effect.
 */
export function tryShortcut<Answer>(path: string, request?: RequestInit): Promise<Answer | undefined> {
  const answer = fetch(path, { method: "POST", ...request })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  return Promise.race([answer, sleep(SHORTCUT_PATIENCE_MS)]);
}

const saved = new AuthEngine();

async function becomeVoter() {
  if (await saved.loadToken(TOKEN_NAME)) return;
  const voter = await tryShortcut<{ token: string }>("api/voters");
  // Another tab may have been quicker, and have voted already.
  if (voter && !(await saved.loadToken(TOKEN_NAME))) await saved.saveToken(TOKEN_NAME, voter.token);
}

const becoming = startsEarly ? becomeVoter().catch(() => undefined) : undefined;

/** Waits for a token that is on its way, so that the socket isn't given a second. Null if there is none. */
export async function savedToken() {
  await becoming;
  return saved.loadToken(TOKEN_NAME);
}

export const authEngine: AuthEngine.AGAuthEngine = {
  loadToken: savedToken,
  saveToken: (name, token) => saved.saveToken(name, token),
  removeToken: (name) => saved.removeToken(name),
};
