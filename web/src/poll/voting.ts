import { useLayoutEffect } from "preact/hooks";
import { connectionCount } from "../core/connection";
import type { Refusal } from "../core/errors";
import { useOwnRevision } from "../core/loading";
import { browserMemory, tabMemory } from "../core/memory";
import { read, resumedWrites, sendBallot, writesElsewhere } from "../core/requests";
import { Store, useStore } from "../core/store";
import { askEarly } from "../core/voter";
import { pollStrings as text } from "../strings/poll";
import { showToast } from "../ui/toasts";
import { ballotIn, isSameBallot } from "./ballots";
import type { Ballot, Poll, Receipt, Vote } from "./types";

const VOTES_REMEMBERED = 200;

/** One voter in one poll. `invite` is their code, in an invite poll. */
export interface Voter {
  poll: string;
  invite?: string;
}

interface Standing {
  /** What the server last said that it has: null for nothing, and absent until it has said. */
  vote?: Vote | null;
  sending?: Ballot;
  /** Why the last ballot that was sent did not count. */
  refusal?: Refusal;
  /** Chosen but not sent. It is for one wording only. */
  draft?: { ballot: Ballot; wording?: number };
}

const nameOf = ({ poll, invite }: Voter) => (invite === undefined ? poll : `${poll} ${invite}`);

/** Outside any component, so that neither a draft nor an answer is lost when the room moves on. */
const standings = new Map<string, Store<Standing>>();

function standingOf(voter: Voter) {
  const store = standings.get(nameOf(voter)) ?? new Store<Standing>({ draft: tabMemory.get(`draft:${nameOf(voter)}`) });
  standings.set(nameOf(voter), store);
  return store;
}

function update(voter: Voter, changes: Standing) {
  const store = standingOf(voter);
  store.set({ ...store.value, ...changes });
  tabMemory.set(`draft:${nameOf(voter)}`, store.value.draft);
}

/** An invite's vote goes with the tab, as the next person may use this browser. */
const memoryOf = ({ invite }: Voter) => (invite === undefined ? browserMemory : tabMemory);
const rememberedVotes = (voter: Voter) => new Map(memoryOf(voter).get<[string, Vote][]>("votes"));

function rememberVote(voter: Voter, vote: Vote | undefined) {
  const votes = [...rememberedVotes(voter)].filter(([name]) => name !== nameOf(voter));
  if (vote) votes.push([nameOf(voter), vote]);
  memoryOf(voter).set("votes", votes.slice(-VOTES_REMEMBERED));
}

/** The vote as this browser sent it. "Check my vote" holds the server to this, not to the server's own account. */
export const rememberedVote = (voter: Voter) => rememberedVotes(voter).get(nameOf(voter));

export const forgetVote = (voter: Voter) => rememberVote(voter, undefined);

async function readVote({ poll, invite }: Voter) {
  const isEarly = connectionCount.value === 0 && invite === undefined;
  return (
    (isEarly && (await askEarly<Partial<Vote>>(`api/me/${poll}`))) || read<Partial<Vote>>(poll, { query: "me", invite })
  );
}

/** Asks the server what it has. A receipt that arrives meanwhile is newer. */
export async function refreshVote(voter: Voter) {
  const before = standingOf(voter).value.vote;
  const me = await readVote(voter).catch(() => undefined);
  const { vote } = standingOf(voter).value;
  if (!me || (vote !== before && (vote?.receipt.index ?? -1) >= (me.receipt?.index ?? -1))) return;
  const isNews = me.receipt?.index !== before?.receipt.index && before !== undefined;
  update(voter, { vote: me.receipt ? (me as Vote) : null, ...(isNews && { draft: undefined }) });
}

async function follow(voter: Voter, message: Ballot, answer: Promise<unknown>) {
  const ballot = ballotIn(message);
  const store = standingOf(voter);
  update(voter, { sending: ballot, refusal: undefined });
  let outcome: Standing = {};
  try {
    const vote = { ballot, receipt: (await answer) as Receipt };
    rememberVote(voter, vote);
    update(voter, { vote });
    if (store.value.draft && isSameBallot(store.value.draft.ballot, ballot)) outcome = { draft: undefined };
  } catch (error) {
    outcome = { refusal: error as Refusal };
    if (!store.isWatched) showToast(text.earlierNotCounted((error as Refusal).message), true);
    // Another tab may have voted, or an unconfirmed ballot may have landed.
    void refreshVote(voter);
  }
  if (store.value.sending === ballot) update(voter, { sending: undefined, ...outcome });
}

for (const { channel, message, answer } of resumedWrites) {
  if (channel === "poll/vote") void follow(message as unknown as Voter, message, answer);
}

/** What every ballot for this poll carries. With `wording`, it can't count for anything but what its voter saw. */
export const ballotHeading = ({ room, wording = 0 }: Poll): object => ({ room, wording });

/** What was chosen before a code was complete, or under a mistyped one, belongs to the person who is typing. */
export function moveDraft(from: Voter, to: Voter) {
  const { draft, vote } = standingOf(from).value;
  update(from, { draft: undefined, refusal: undefined });
  if (draft && !vote) update(to, { draft });
}

/** A voter's ballot as the server has it, and what is on its way there. */
export function useVoting(voter: Voter, poll: Poll) {
  const { vote, sending, refusal, draft } = useStore(standingOf(voter));
  const revision = useOwnRevision(voter.poll);
  const writes = useStore(writesElsewhere)[voter.poll];
  // Before there is a socket, it asks only where there is a sign of a vote.
  useLayoutEffect(
    () => void ((revision || writes || rememberedVote(voter)) && refreshVote(voter)),
    [nameOf(voter), revision, writes],
  );
  return {
    vote,
    sending,
    refusal,
    draft: draft?.wording === poll.wording ? draft?.ballot : undefined,
    setDraft: (ballot: Ballot) => update(voter, { draft: { ballot, wording: poll.wording }, refusal: undefined }),
    cast: (ballot: Ballot) =>
      void follow(voter, ballot, sendBallot(voter.poll, { ...ballot, ...ballotHeading(poll), invite: voter.invite })),
  };
}
