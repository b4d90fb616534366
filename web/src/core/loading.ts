import { useLayoutEffect, useState } from "preact/hooks";
import { connectionCount } from "./connection";
import type { Refusal } from "./errors";
import { read, writesElsewhere } from "./requests";
import { useStore } from "./store";

interface Loaded<Value> {
  value?: Value;
  error?: Refusal;
}

/** Runs `load` whenever a dependency changes. The last value stays until the next arrives; a late answer is dropped. */
export function useLoaded<Value>(load: () => Promise<Value> | undefined, dependencies: unknown[]): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value>>({});
  useLayoutEffect(() => {
    let current = true;
    load()?.then(
      (value) => current && setState({ value }),
      (error) => current && setState({ error }),
    );
    return () => void (current = false);
  }, dependencies);
  return state;
}

/** Changes whenever the caller's own state on an item may have changed unseen. It is "" until there is a connection. */
export function useOwnRevision(id: string): string {
  const connections = useStore(connectionCount);
  const writes = useStore(writesElsewhere)[id];
  return connections ? `${connections} ${writes}` : "";
}

/** The caller's own state on an item, read again after a reconnection or another tab's write, and with `revision`. */
export function useMe<Me>(id: string, revision?: unknown): Loaded<Me> {
  const own = useOwnRevision(id);
  return useLoaded(() => (own ? read<Me>(id, { query: "me" }) : undefined), [id, own, revision]);
}
