import { useState } from "preact/hooks";
import { tabMemory } from "../core/memory";
import { takeFromFragment } from "../core/urls";
import { pollStrings as text } from "../strings/poll";
import { TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Notice, Spinner } from "../ui/notices";
import { showToast } from "../ui/toasts";
import { BallotForm, instructionFor } from "./BallotForm";
import { Deadline, PollResults, PollStatus } from "./Results";
import { type Ballot, isRevealed, type Poll, type Tally } from "./types";
import { useVoting } from "./voting";

function useInvite(id: string) {
  return useState(() => {
    const invite = takeFromFragment("invite") ?? tabMemory.get<string>(`invite:${id}`);
    tabMemory.set(`invite:${id}`, invite);
    return invite ?? "";
  });
}

function QuizOutcome({ poll: { kind, correct }, choice }: { poll: Poll; choice: number[] }) {
  if (!correct) return null;
  const right =
    choice.every((index) => correct.includes(index)) && (kind === "single" || choice.length === correct.length);
  return (
    <Notice tone={right ? "success" : "warning"} icon={right ? "trophy" : "close"}>
      <b>{right ? text.rightAnswer : text.wrongAnswer}</b>
    </Notice>
  );
}

export function PollParticipant({ id, poll, tally }: { id: string; poll: Poll; tally?: Tally }) {
  const { sending, vote, refusal, cast } = useVoting(id);
  const [invite, setInvite] = useInvite(id);
  const current = sending ?? vote?.ballot;
  const needsInvite = poll.voting === "invite" && !vote && !poll.closed;
  const locked = poll.closed || poll.voting === "relay" || (!poll.changeable && Boolean(current));
  const inlineResults = poll.kind === "single" || poll.kind === "multiple";

  function send(ballot: Ballot) {
    if (needsInvite && !invite.trim()) return showToast(text.needsInvite, true);
    cast(ballot, { room: poll.room, invite: needsInvite ? invite : undefined });
  }

  return (
    <>
      <div class="row spread instruction">
        <p class="muted">{instructionFor(poll)}</p>
        <Deadline poll={poll} />
      </div>
      {needsInvite && <TextField label={text.inviteCode} value={invite} onChange={setInvite} />}
      <BallotForm poll={poll} current={current} locked={locked} tally={tally} onCast={send} />
      <div class="receipt stack tight" role="status">
        {refusal && (
          <Notice tone="error" icon="warning">
            <b>{text.notCounted}</b> {refusal.message}
          </Notice>
        )}
        {sending && (
          <p class="notice info">
            <Spinner />
            <b>{text.sending}</b>
          </p>
        )}
        {vote && !sending && (
          <p class="notice success">
            <Icon name="check" />
            <b class="grow">{text.counted}</b>
            <a href={`${id}/check`}>{text.checkMyVote}</a>
          </p>
        )}
        {poll.closed && vote?.ballot.choice && <QuizOutcome poll={poll} choice={vote.ballot.choice} />}
      </div>
      {tally && !inlineResults && isRevealed(tally) && (
        <div class="card stack">
          <PollResults poll={poll} tally={tally} view="participant" />
        </div>
      )}
      {tally && <PollStatus tally={tally} note={isRevealed(tally) ? undefined : text.withheld[poll.results]} />}
    </>
  );
}
