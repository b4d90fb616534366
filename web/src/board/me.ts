import type * as api from "../api/schemas";
import { useLoaded, useOwnRevision } from "../core/loading";
import { read } from "../core/requests";

export interface Me extends api.BoardMe {
  /** On `performance`'s clock. It includes every write that had been answered by then. */
  askedMs: number;
}

/** Read again after a reconnection, after a write in another tab, and when one of `revisions` changes. */
export function useBoardMe(board: string, revisions: unknown[]) {
  const own = useOwnRevision(board);
  async function load(): Promise<Me> {
    const askedMs = performance.now();
    return { ...(await read<Me>(board, { query: "me" })), askedMs };
  }
  return useLoaded(() => (own ? load() : undefined), [own, ...revisions]);
}
