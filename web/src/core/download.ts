import { httpGet } from "./requests";

export function saveFile(content: Blob, fileName: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves what a route answers. A plain link would not carry the host key or the voter's token. */
export async function download(path: string, fileName: string) {
  saveFile(await (await httpGet(path)).blob(), fileName);
}
