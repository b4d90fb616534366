import { useLayoutEffect, useState } from "preact/hooks";
import { tabMemory } from "../core/memory";
import { pendingWrite, write } from "../core/requests";
import { showError } from "../ui/toasts";
import type { Me } from "./me";
import { type Post, postPath } from "./types";

interface Vote {
  value: number;
  /** Of the post, as the voter read it. */
  version?: number;
}

interface SentVote extends Vote {
  answeredMs?: number;
}

interface OwnVote {
  value: number;
  sending?: boolean;
  /** The reader voted on a text that the author has since changed. */
  lapsed?: boolean;
}

export interface Votes {
  on(id: string, post: Post): OwnVote;
  cast(id: string, post: Post, value: number): void;
}

const votePath = (post: string) => `${postPath(post)}/vote`;

/** The reader's votes. One shows at once, and overrides `me` until it is refused or `me` is known to include it. */
export function useVotes(board: string, me: Me | undefined, onRefusal: () => void): Votes {
  const [sent, setSent] = useState<Record<string, SentVote | undefined>>({});
  const memoryName = `voting:${board}`;
  const unanswered = () => (tabMemory.get<string[]>(memoryName) ?? []).filter((id) => pendingWrite(votePath(id)));

  async function follow(id: string) {
    const pending = pendingWrite(votePath(id));
    const vote = pending?.message.body as Vote;
    const settle = (outcome?: SentVote) => setSent((all) => (all[id] === vote ? { ...all, [id]: outcome } : all));
    setSent((all) => ({ ...all, [id]: vote }));
    try {
      await pending?.answer;
      settle({ ...vote, answeredMs: performance.now() });
    } catch (error) {
      settle(undefined);
      showError(error);
      onRefusal();
    }
  }
  useLayoutEffect(() => unanswered().forEach(follow), []);

  function latest(id: string): (Vote & { sending?: boolean }) | undefined {
    const vote = sent[id];
    if (vote && (vote.answeredMs ?? Infinity) >= (me?.askedMs ?? 0))
      return vote.value ? { ...vote, sending: !vote.answeredMs } : undefined;
    if (me && (id in me.votes || id in me.votedOn)) return { value: me.votes[id] ?? 0, version: me.votedOn[id] };
  }

  return {
    on(id, post) {
      const vote = latest(id);
      if (!vote) return { value: 0 };
      return (vote.version ?? 0) < (post.textVersion ?? 0) ? { value: 0, lapsed: true } : vote;
    },
    cast(id, post, value) {
      tabMemory.set(memoryName, [...new Set([...unanswered(), id])]);
      void write("PUT", votePath(id), { value, version: post.version });
      void follow(id);
    },
  };
}
