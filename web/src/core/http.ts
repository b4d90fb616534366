import { hostKey, socket } from "./connection";
import { refusal, withRetries } from "./errors";

const MOST_REPEATS = 5;

async function http(path: string, bearer: string | null, request?: RequestInit): Promise<Response> {
  const headers: HeadersInit = bearer ? { Authorization: `Bearer ${bearer}` } : {};
  const response = await fetch(path, { ...request, headers }).catch(() => undefined);
  if (response?.ok) return response;
  const body = await response?.json().catch(() => undefined);
  throw refusal(body?.error ?? { name: "BadConnectionError" });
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

function fileNameOf(response: Response) {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=UTF-8''(.*)/.exec(header) ?? /filename="(.*)"/.exec(header);
  return encoded && decodeURIComponent(encoded[1]);
}

/**
 * Saves what a route answers, under the name that the server gives, or else `fileName`. A plain link would not carry
 * the host key or the voter's token.
 */
export async function download(path: string, fileName = ""): Promise<void> {
  const response = await httpGet(path);
  const body = await response.blob().catch(() => Promise.reject(refusal({ name: "BadConnectionError" })));
  const href = URL.createObjectURL(body);
  Object.assign(document.createElement("a"), { href, download: fileNameOf(response) ?? fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
