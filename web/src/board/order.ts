import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useRedraw } from "../core/store";

/** Each row holds two subscriptions, so a list that is left alone must not grow for ever. */
const MOST_ROWS = 70;
const FOLLOW_INTERVAL_MS = 1000;

export interface Wanted {
  ids: string[];
  /** What the reader has posted to this list, newest first. Each goes to the top when it first comes. */
  posted: string[];
  /** Whether a row that is on the screen stays, last, once `ids` has lost it. */
  keeps(id: string): boolean;
}

/**
 * The wanted rows in an order that doesn't change by itself: rows keep their places and new ones go last. `update` is
 * there while that differs from the wanted order. Without `wanted`, the rows rest as they are.
 */
export function useSteadyOrder(wanted: Wanted | undefined) {
  const redraw = useRedraw();
  const state = useRef({ rows: [] as string[], target: [] as string[], placed: new Set<string>() }).current;
  if (wanted) {
    const posted = wanted.posted.filter((id) => !state.placed.has(id));
    posted.forEach((id) => state.placed.add(id));
    const rows = new Set([...posted, ...state.rows]);
    state.target = [...new Set([...wanted.ids, ...[...rows].filter(wanted.keeps)])];
    state.rows = [...new Set([...rows, ...state.target])].slice(0, Math.max(MOST_ROWS, rows.size, state.target.length));
  }
  function update() {
    state.rows = state.target;
    redraw();
  }
  return { rows: state.rows, update: wanted && state.rows.join() !== state.target.join() ? update : undefined };
}

/**
 * A mouse hovers before it clicks. A finger gives no warning, so on a touch screen no moment is safe. A list in a hidden
 * pane stays as its reader left it.
 */
function maySettle(list: HTMLElement | null) {
  if (!list?.offsetParent || list.querySelector("form")) return false;
  if (document.hidden) return true;
  return !(
    matchMedia("(any-pointer: coarse)").matches ||
    list.matches(":hover") ||
    list.querySelector(":focus-visible")
  );
}

/** Calls `update`, if there is one, when no row of `list` would move under a finger, a pointer or the focus. */
export function useFollowing(list: RefObject<HTMLElement>, update: (() => void) | undefined) {
  const latest = useRef(update);
  latest.current = update;
  useLayoutEffect(() => {
    if (!update) return;
    const timer = setInterval(() => maySettle(list.current) && latest.current?.(), FOLLOW_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [Boolean(update)]);
}
