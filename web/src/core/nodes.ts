import { useLayoutEffect } from "preact/hooks";
import { earlySnapshots } from "./arrival";
import { subscribe } from "./channels";
import { connectionCount } from "./connection";
import type { Refusal } from "./errors";
import { Store, useRedraw } from "./store";

export interface NodeMessage<Fields = Record<string, unknown>> {
  id: string;
  seq: number;
  snapshot: boolean;
  fields: Fields;
  deleted?: boolean;
}

/** All members are absent while the node loads. */
export interface NodeState<Fields> {
  /** A new object after each change, so it can be a hook's dependency. */
  fields?: Fields;
  seq?: number;
  deleted?: boolean;
  error?: Refusal;
}

interface Watch {
  store: Store<NodeState<object>>;
  users: number;
  stop(): void;
}

const watches = new Map<string, Watch>();
const LOADING = {};

function merge(state: NodeState<object>, message: NodeMessage): NodeState<object> {
  if (message.deleted) return { deleted: true, seq: message.seq };
  const entries = Object.entries({ ...(message.snapshot ? {} : state.fields), ...message.fields });
  return { fields: Object.fromEntries(entries.filter(([, value]) => value !== null)), seq: message.seq };
}

function startWatch(id: string): Watch {
  const early = connectionCount.value === 0 && earlySnapshots.get(id);
  const store = new Store<NodeState<object>>(early ? merge(LOADING, early) : LOADING);
  const stop = subscribe<NodeMessage>(`poll/nodes/${id}`, {
    onMessage: (message) => store.set(merge(store.value, message)),
    onRefusal: (error) => store.set({ error }),
  });
  return { store, users: 0, stop };
}

/** Calls `onChange` until the returned function is called. Everyone who watches a node shares one subscription. */
function watchNode(id: string, onChange: () => void) {
  const watch = watches.get(id) ?? startWatch(id);
  watches.set(id, watch);
  watch.users++;
  const stopListening = watch.store.listen(onChange);
  if (watch.store.value !== LOADING) onChange();
  return () => {
    stopListening();
    // Waiting lets a list that is redrawn keep the subscriptions of the rows that stay.
    setTimeout(() => {
      if (--watch.users > 0) return;
      watch.stop();
      watches.delete(id);
    });
  };
}

/** The live state of several nodes, in the order of `ids`. */
export function useNodes<Fields>(ids: readonly string[]): NodeState<Fields>[] {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const stops = ids.map((id) => watchNode(id, () => redraw()));
    return () => stops.forEach((stop) => stop());
  }, [ids.join(" ")]);
  return ids.map((id) => (watches.get(id)?.store.value ?? LOADING) as NodeState<Fields>);
}

/** The live state of one node. Without an id it watches nothing. */
export function useNode<Fields>(id: string | undefined): NodeState<Fields> {
  return useNodes<Fields>(id ? [id] : [])[0] ?? LOADING;
}
