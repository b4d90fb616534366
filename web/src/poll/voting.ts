import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../core/errors";
import { useMe } from "../core/loading";
import { browserMemory } from "../core/memory";
import { pendingWrite, sendBallot } from "../core/requests";
import type { Ballot, Receipt, Vote } from "./types";

const VOTES_REMEMBERED = 200;

const rememberedVotes = () => new Map(browserMemory.get<[string, Vote][]>("votes"));

function rememberVote(id: string, vote: Vote) {
  browserMemory.set("votes", [...rememberedVotes().set(id, vote)].slice(-VOTES_REMEMBERED));
}

/** The vote as this browser sent it. "Check my vote" holds the server to this, not to the server's own account. */
export const rememberedVote = (id: string) => rememberedVotes().get(id);

/** The later of two votes. The first wins a draw. */
export function laterVote(first: Vote | undefined, second: Partial<Vote> | undefined) {
  return second?.receipt && second.receipt.index > (first?.receipt.index ?? -1) ? (second as Vote) : first;
}

/** This voter's ballot in a poll: `sending` until the server answers, and then `vote`, or `refusal`. */
export function useVoting(id: string) {
  const [sending, setSending] = useState<Ballot>();
  const [answered, setAnswered] = useState<Vote>();
  const [refusal, setRefusal] = useState<Refusal>();
  const newest = useRef<Promise<Receipt>>();
  // A refusal may mean that another tab has voted, so it is a reason to ask again.
  const me = useMe<Partial<Vote>>(id, refusal);

  async function follow({ choice, text }: Ballot, answer: Promise<Receipt>) {
    const ballot = { choice, text };
    newest.current = answer;
    setSending(ballot);
    setRefusal(undefined);
    try {
      const vote = { ballot, receipt: await answer };
      rememberVote(id, vote);
      setAnswered(vote);
    } catch (error) {
      if (newest.current === answer) setRefusal(error as Refusal);
    }
    if (newest.current === answer) setSending(undefined);
  }

  useLayoutEffect(() => {
    const pending = pendingWrite<Receipt>(id);
    if (pending) void follow(pending.message, pending.answer);
  }, [id]);

  return {
    sending,
    refusal,
    vote: laterVote(answered, me.value),
    cast: (ballot: Ballot, extra: object) => void follow(ballot, sendBallot<Receipt>(id, { ...ballot, ...extra })),
  };
}
