import { ed25519 } from "@noble/curves/ed25519";
import { utf8ToBytes } from "@noble/hashes/utils";
import { refusal } from "../core/errors";
import { getJson } from "../core/http";
import { browserMemory } from "../core/memory";
import type { NodeMessage } from "../core/nodes";
import { read } from "../core/requests";
import { isSameBallot } from "../poll/ballots";
import type { PollForm } from "../poll/forms/form";
import type { Ballot, Poll, Tally, Vote } from "../poll/types";
import { provesConsistency, provesInclusion, type TreeHead } from "./merkle";
import { statementOf } from "./statement";

type SignedTally = Tally & TreeHead & { signature: string };

export interface Findings {
  /** The ballot as the log has it. */
  recorded: Ballot;
  tally: SignedTally;
  passed: { recorded: boolean; included: boolean; signed: boolean; consistent?: boolean };
}

/** Compares the log with the one that this browser checked last time, if any. */
async function isConsistent(id: string, earlier: TreeHead | undefined, head: TreeHead) {
  const grown = earlier && earlier.size < head.size;
  const { proof } = grown
    ? await getJson<{ proof: string[] }>(`api/polls/${id}/consistency?from=${earlier.size}&to=${head.size}`)
    : { proof: [] };
  const consistent = earlier && provesConsistency(earlier, head, proof);
  if (consistent !== false) browserMemory.set(`log:${id}`, { size: head.size, root: head.root });
  return consistent;
}

/** Fetches the proof of a vote and checks it here, against the signed count and not against what the proof claims. */
export async function checkVote(id: string, poll: Poll, form: PollForm, vote: Vote, key: string): Promise<Findings> {
  // In this order, so that the count is no older than the one that it is compared with.
  const earlier = browserMemory.get<TreeHead>(`log:${id}`);
  const tally = (await read<NodeMessage<SignedTally>>(`${id}/tally`)).fields;
  if (!tally.signature) throw refusal({ name: "Unavailable" });
  const { index, voter } = vote.receipt;
  const path = `api/polls/${id}/proof?index=${index}&size=${tally.size}`;
  const { leaf, proof } = await getJson<{ leaf: string; proof: string[] }>(path);
  const recorded = JSON.parse(leaf);
  const folded = (ballot: Ballot) => form.folded?.(ballot) ?? ballot;
  return {
    recorded,
    tally,
    passed: {
      recorded: recorded.voter === voter && isSameBallot(folded(recorded), folded(vote.ballot)),
      included: provesInclusion(leaf, index, tally, proof),
      signed: ed25519.verify(tally.signature, utf8ToBytes(statementOf(id, poll, form, tally)), key),
      consistent: await isConsistent(id, earlier, tally),
    },
  };
}
