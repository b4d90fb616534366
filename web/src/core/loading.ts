import { useLayoutEffect, useState } from "preact/hooks";
import { connectionCount } from "./connection";
import type { Refusal } from "./errors";
import { read } from "./requests";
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

/** The caller's own state on an item, read again after each reconnection and when `revision` changes. */
export function useMe<Me>(id: string, revision?: unknown): Loaded<Me> {
  const connections = useStore(connectionCount);
  return useLoaded(() => (connections ? read<Me>(id, { query: "me" }) : undefined), [id, connections, revision]);
}
