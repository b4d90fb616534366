import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { getJson } from "../core/http";
import { useLoaded } from "../core/loading";
import { useNode } from "../core/nodes";
import { useRedraw } from "../core/store";
import type { Listing, Selection, Sort } from "./types";

/** Each row holds two subscriptions, so a list that is left alone must not grow for ever. */
const MOST_ROWS = 70;
const FOLLOW_INTERVAL_MS = 1000;

interface Page {
  posts: { id: string }[];
  next: string | null;
}

/** One page of a listing. The first is live; a later one is loaded by cursor, though its rows are live too. */
export function usePage(owner: string, sort: Sort | Selection, isPost: boolean) {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const first = useNode<Listing>(`${owner}/${sort}`);
  const later = useLoaded(async () => {
    if (!cursor) return undefined;
    const path = isPost ? `api/posts/${owner}/replies` : `api/boards/${owner}/posts`;
    const page = await getJson<Page>(`${path}?sort=${sort}&cursor=${cursor}`);
    return { cursor, ids: page.posts.map((post) => post.id), next: page.next };
  }, [cursor]);
  const loaded = later.value?.cursor === cursor ? later.value : undefined;
  const next = cursor ? loaded?.next : first.fields?.more && first.fields.ids.at(-1);
  return {
    number: cursors.length,
    ids: cursor ? loaded?.ids : first.fields?.ids,
    error: cursor ? later.error : first.error,
    forward: next ? () => setCursors([...cursors, next]) : undefined,
    back: cursor ? () => setCursors(cursors.slice(0, -1)) : undefined,
  };
}

/** A mouse hovers before it clicks. A finger gives no warning, so on a touch screen no moment is safe. */
function maySettle(list: Element | null) {
  const touches = matchMedia("(any-pointer: coarse)").matches;
  return (
    !list?.querySelector(".composer, dialog") &&
    (document.hidden || !(touches || list?.matches(":hover, :has(:focus-visible)")))
  );
}

/**
 * `ids` in an order that doesn't change under a finger, a pointer or the focus. Until it is safe to follow `ids`, rows
 * keep their places and new ones go last; `update` is there while the two differ.
 */
export function useSteadyOrder(ids: string[], list: RefObject<HTMLElement>) {
  const redraw = useRedraw();
  const shown = useRef(ids);
  const latest = useRef(ids);
  latest.current = ids;
  shown.current = [...new Set([...shown.current, ...ids])].slice(0, MOST_ROWS);
  const stale = shown.current.join() !== ids.join();
  function update() {
    shown.current = latest.current;
    redraw();
  }
  useLayoutEffect(() => {
    if (!stale) return;
    const timer = setInterval(() => maySettle(list.current) && update(), FOLLOW_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [stale]);
  return { rows: shown.current, update: stale ? update : undefined };
}
