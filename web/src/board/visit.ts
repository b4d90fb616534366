import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode, useNodes } from "../core/nodes";
import { useStore } from "../core/store";
import { type Drafts, draftsOn, type Progress } from "./drafts";
import { useBoardMe } from "./me";
import type { Board, Post } from "./types";
import { useVotes, type Votes } from "./votes";

/** Each takes a subscription. */
const MOST_WATCHED_POSTS = 50;

/** The reader's own standing on a board, shared by everything drawn for it. */
interface Visit {
  id: string;
  board: Board;
  moderates: boolean;
  /** False until the reader's own posts have first been loaded. */
  ready: boolean;
  banned: boolean;
  /** Whether the reader may post and edit now. */
  mayWrite: boolean;
  /** When slow mode lets the reader post again, on the server's clock. */
  nextPostMs: number;
  /** The reader's latest posts, live, newest first. */
  own: Map<string, Post | undefined>;
  wrote(post: string): boolean;
  votes: Votes;
  drafts: Drafts;
  progress: Progress;
}

export const VisitContext = createContext<Visit | undefined>(undefined);
export const useVisit = () => useContext(VisitContext) as Visit;

/** Changes with each ban on the board, and each lifting of one. */
export const useBanChanges = (board: string | undefined) =>
  useNode<{ changes: number }>(board && `${board}/bans`).fields?.changes;

/** Watches the posts that the drafts have copies of, whether or not their rows are drawn. */
function useErasures(drafts: Drafts): void {
  const posts = drafts.copiedPosts();
  const nodes = useNodes<Post>(posts);
  const deleted = posts.filter((_, index) => nodes[index].fields?.status === "deleted");
  useLayoutEffect(() => deleted.forEach((post) => drafts.forgetPost(post)), [String(deleted)]);
}

export function useNewVisit(id: string, board: Board, moderates: boolean): Visit {
  const drafts = draftsOn(id, moderates);
  const progress = useStore(drafts.progress);
  useErasures(drafts);
  // A refusal often means that this page's picture is out of date.
  const [refusedVotes, setRefusedVotes] = useState(0);
  // Only an author can be banned, so the rest of the audience has nothing to ask after a ban.
  const [isAuthor, setAuthor] = useState(false);
  const banChanges = useBanChanges(isAuthor ? id : undefined);
  const loaded = useBoardMe(id, [refusedVotes, progress.refusals, banChanges, board.slowModeSeconds]);
  const me = moderates ? undefined : loaded.value;
  const votes = useVotes(id, me, () => setRefusedVotes((count) => count + 1));

  const ownIds = new Set([
    ...progress.written.map((post) => post.id).reverse(),
    ...(me?.held ?? []),
    ...(me?.posts ?? []),
  ]);
  const watched = [...ownIds].slice(0, MOST_WATCHED_POSTS);
  const nodes = useNodes<Post>(watched);
  useLayoutEffect(() => void (ownIds.size > 0 && setAuthor(!moderates)), [ownIds.size]);
  const ready = useRef(moderates);
  ready.current ||= Boolean(loaded.value ?? loaded.error) && nodes.every((node) => node.fields ?? node.error);

  const pauseMs = moderates ? 0 : (board.slowModeSeconds ?? 0) * 1000;
  const postedMs = progress.written.filter(({ purpose }) => purpose !== "edit").pop()?.atMs ?? -Infinity;
  const banned = Boolean(me?.banned);
  return {
    id,
    board,
    moderates,
    ready: ready.current,
    banned,
    mayWrite: moderates || !(board.locked || banned),
    nextPostMs: pauseMs && Math.max(postedMs + pauseMs, Date.parse(me?.nextPostAt ?? "") || 0),
    own: new Map(watched.map((post, index) => [post, nodes[index].fields])),
    wrote: (post) => !moderates && ownIds.has(post),
    votes,
    drafts,
    progress,
  };
}
