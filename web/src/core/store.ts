import { useLayoutEffect, useReducer } from "preact/hooks";

/** A value that lives outside any component and tells its listeners when it is replaced. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T) {
    if (value === this.value) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  get isWatched() {
    return this.listeners.size > 0;
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useRedraw() {
  return useReducer<number, undefined>((count) => count + 1, 0)[1] as () => void;
}

export function useStore<T>(store: Store<T>): T {
  const redraw = useRedraw();
  const shown = store.value;
  useLayoutEffect(() => {
    if (store.value !== shown) redraw();
    return store.listen(redraw);
  }, [store]);
  return shown;
}
