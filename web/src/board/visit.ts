import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { useMe } from "../core/loading";
import { write } from "../core/requests";
import { serverNowMs } from "../core/server";
import { type Board, postPath, type Status } from "./types";

interface Me {
  votes: Record<string, number>;
  posts: string[];
  held: string[];
  banned: boolean;
  nextPostAt?: string;
}

/** The reader's own standing on a board, shared by everything drawn for it. */
interface Visit {
  id: string;
  board: Board;
  moderates: boolean;
  banned: boolean;
  /** Whether the reader may post and edit now. */
  mayWrite: boolean;
  /** The reader's posts that were waiting for approval when the page last asked. */
  held: string[];
  /** When slow mode lets the reader post again, on the server's clock. */
  nextPostMs: number;
  wrote(post: string): boolean;
  voteOn(post: string): number;
  vote(post: string, value: number): Promise<void>;
  post(body: { text: string; name?: string; parent?: string }): Promise<{ id: string; status: Status }>;
}

export const VisitContext = createContext<Visit | undefined>(undefined);
export const useVisit = () => useContext(VisitContext) as Visit;

/** A vote shows at once, and overrides `me` unless it is refused. */
interface OwnVote {
  value: number;
}

export function useNewVisit(id: string, board: Board, moderates: boolean): Visit {
  const [refusals, setRefusals] = useState(0);
  const me = useMe<Me>(id, `${refusals} ${board.slowModeSeconds}`).value;
  const [votes, setVotes] = useState<Record<string, OwnVote | undefined>>({});
  const [posted, setPosted] = useState<{ ids: string[]; lastMs?: number }>({ ids: [] });

  /** A refusal often means that this page's picture is out of date: a ban, or a post from another tab. */
  function rereadAndThrow(error: unknown): never {
    setRefusals((count) => count + 1);
    throw error;
  }

  async function vote(post: string, value: number) {
    const cast: OwnVote = { value };
    setVotes((all) => ({ ...all, [post]: cast }));
    try {
      await write("PUT", `${postPath(post)}/vote`, { value });
    } catch (error) {
      setVotes((all) => (all[post] === cast ? { ...all, [post]: undefined } : all));
      rereadAndThrow(error);
    }
  }

  async function post(body: object) {
    const answer = await write<{ id: string; status: Status }>("POST", `/api/boards/${id}/posts`, body).catch(
      rereadAndThrow,
    );
    setPosted(({ ids }) => ({ ids: [...ids, answer.id], lastMs: serverNowMs() }));
    return answer;
  }

  const pauseMs = moderates ? 0 : (board.slowModeSeconds ?? 0) * 1000;
  const banned = !moderates && Boolean(me?.banned);
  return {
    id,
    board,
    moderates,
    banned,
    mayWrite: moderates || !(board.locked || banned),
    held: moderates ? [] : (me?.held ?? []),
    nextPostMs: pauseMs && Math.max((posted.lastMs ?? -Infinity) + pauseMs, Date.parse(me?.nextPostAt ?? "") || 0),
    wrote: (post) => !moderates && (posted.ids.includes(post) || Boolean(me?.posts.includes(post))),
    voteOn: (post) => votes[post]?.value ?? me?.votes[post] ?? 0,
    vote,
    post,
  };
}
