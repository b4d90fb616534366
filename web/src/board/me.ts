import { useLayoutEffect, useState } from "preact/hooks";
import { connectionCount } from "../core/connection";
import { useLoaded } from "../core/loading";
import { browserMemory, memoryKey } from "../core/memory";
import { randomId, read } from "../core/requests";
import { useStore } from "../core/store";

/** What the server knows of this voter on a board. */
export interface Me {
  votes: Record<string, number>;
  votedOn: Record<string, number>;
  posts: string[];
  held: string[];
  banned: boolean;
  nextPostAt?: string;
  /** On `performance`'s clock. It includes every write that had been answered by then. */
  askedMs: number;
}

const SIGNAL = "board-write";

/** Makes this browser's other tabs, which are the same voter, read their `Me` again. */
export const tellOtherTabs = () => void browserMemory.set(SIGNAL, randomId());

/** Read again after a reconnection, after a write in another tab, and when one of `revisions` changes. */
export function useBoardMe(board: string, revisions: unknown[]) {
  const connections = useStore(connectionCount);
  const [signal, setSignal] = useState<string | null>(null);
  useLayoutEffect(() => {
    const listen = (event: StorageEvent) => event.key === memoryKey(SIGNAL) && setSignal(event.newValue);
    addEventListener("storage", listen);
    return () => removeEventListener("storage", listen);
  }, []);
  async function load(): Promise<Me> {
    const askedMs = performance.now();
    return { ...(await read<Me>(board, { query: "me" })), askedMs };
  }
  return useLoaded(() => (connections ? load() : undefined), [connections, signal, ...revisions]);
}
