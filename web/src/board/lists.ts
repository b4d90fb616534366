import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode } from "../core/nodes";
import { serverNowMs } from "../core/server";
import { boardStrings as text } from "../strings/board";
import { useFollowing, useSteadyOrder, type Wanted } from "./order";
import { usePages } from "./pages";
import type { Listing, Selection, Sort } from "./types";
import { useVisit } from "./visit";

/** How long a list lets its reader see their new post on top before it follows the order by itself. */
const OWN_POST_REST_MS = 10_000;

type Update = (() => void) | undefined;

/** A board's list, and the lists of replies that are open inside it. They change their order together. */
interface Lists {
  /** By owner. A list has an update while its order is out of date. */
  drawn: Map<string, Update>;
  change(edit: (drawn: Map<string, Update>) => void): void;
  /** How much the reader had written before these lists were drawn. */
  writtenBefore: number;
  /** The posts that had an unfinished reply or edit by then, which may be on any page or in any thread. */
  unfinished: string[];
}

export const ListsContext = createContext<Lists | undefined>(undefined);

export function useNewLists() {
  const { drafts, progress } = useVisit();
  const element = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState(new Map<string, Update>());
  const [start] = useState(() => ({
    writtenBefore: progress.written.length,
    unfinished: drafts.all.value.filter((draft) => draft.purpose !== "post" && draft.text).map(({ target }) => target),
  }));
  const change: Lists["change"] = (edit) =>
    setDrawn((before) => {
      const after = new Map(before);
      edit(after);
      return after;
    });
  const updates = [...drawn.values()].filter(Boolean);
  const update = updates.length ? () => updates.forEach((each) => each?.()) : undefined;
  const restsUntilMs = (progress.written.slice(start.writtenBefore).pop()?.atMs ?? 0) + OWN_POST_REST_MS;
  useFollowing(element, update && (() => serverNowMs() > restsUntilMs && update()));
  return { lists: { drawn, change, ...start }, element, update };
}

/** A listing's posts, with those that this reader must not lose sight of. */
function useWanted(owner: string, sort: Sort | Selection, listing: Listing | undefined): Wanted | undefined {
  const { id, board, ready, own, progress } = useVisit();
  const { drawn, writtenBefore, unfinished } = useContext(ListsContext) as Lists;
  if (!listing || !ready) return undefined;
  const hasForm = (post: string) => progress.open.some(({ target }) => target === post);
  const inUse = (post: string) => drawn.has(post) || hasForm(post);
  if (!(sort in text.sorts)) return { ids: listing.ids, posted: [], keeps: inUse };

  // A reply that waits for approval is in its thread, or on top while that is closed.
  const listOf = (parent = id) => (drawn.has(parent) || parent === owner ? parent : id);
  const held = [...own].filter(([, post]) => post?.status === "held" && listOf(post.parent) === owner);
  const first = owner === id ? [...unfinished.filter(hasForm), ...board.pinned] : [];
  const posted = progress.written
    .slice(writtenBefore)
    .filter(({ purpose, target }) => purpose !== "edit" && target === owner)
    .map((post) => post.id);
  const isLive = (post: string) => (own.get(post)?.status ?? "visible") === "visible";
  return {
    ids: [...held.map(([post]) => post), ...first, ...listing.ids],
    posted: posted.reverse(),
    keeps: (post) => inUse(post) || (posted.includes(post) && isLive(post)),
  };
}

/** The rows of one list. The first page follows the listing, and later ones hold still. */
export function useList(owner: string, sort: Sort | Selection) {
  const { id } = useVisit();
  const { change } = useContext(ListsContext) as Lists;
  const listing = useNode<Listing>(`${owner}/${sort}`);
  const pages = usePages(`${owner === id ? `api/boards/${id}/posts` : `api/posts/${owner}/replies`}?sort=${sort}`);
  const wanted = useWanted(owner, sort, listing.fields);
  const { rows, update } = useSteadyOrder(pages.later ? undefined : wanted);
  useLayoutEffect(() => {
    change((drawn) => drawn.set(owner, update));
    return () => change((drawn) => drawn.delete(owner));
  }, [Boolean(update)]);
  // The reader's new post is on the first page.
  useLayoutEffect(() => void (pages.later && pages.back(0)), [wanted?.posted.length]);
  const hasMore = pages.later ? pages.hasMore : listing.fields?.more;
  return {
    rows: pages.later ?? (wanted && rows),
    error: listing.error,
    forward: hasMore ? () => pages.forward(rows) : undefined,
    back: pages.later && (() => pages.back()),
  };
}
