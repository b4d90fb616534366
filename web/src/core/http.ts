import { strings } from "../strings/common";
import { hostKey, socket } from "./connection";
import { refusal, withRetries } from "./errors";

const MOST_REPEATS = 5;

async function http(path: string, bearer: string | null, request?: RequestInit): Promise<Response> {
  const headers: HeadersInit = bearer ? { Authorization: `Bearer ${bearer}` } : {};
  const response = await fetch(path, { ...request, headers }).catch(() => undefined);
  if (response?.ok) return response;
  const body = await response?.json().catch(() => undefined);
  throw Object.assign(refusal("Unavailable", strings.unreachable), body?.error);
}

/** GET of a path relative to the site's root, as this page's host or voter. Rejects with a Refusal. */
export const httpGet = (path: string): Promise<Response> => http(path, hostKey() ?? socket.signedAuthToken);

/** The same for JSON. When a whole audience asks at once the server may refuse some, so it asks again. */
export const getJson = <Answer>(path: string): Promise<Answer> =>
  withRetries(async () => (await httpGet(path)).json(), MOST_REPEATS);

/** A POST as an account. The socket stays this browser's voter. */
export async function postAs<Answer>(token: string, path: string, body: object): Promise<Answer> {
  return (await http(path, token, { method: "POST", body: JSON.stringify(body) })).json();
}

/** Saves what a route answers. A plain link would not carry the host key or the voter's token. */
export async function download(path: string, fileName: string): Promise<void> {
  const href = URL.createObjectURL(await (await httpGet(path)).blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
