import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Refusal } from "../core/errors";
import { pollStrings as text } from "../strings/poll";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Notice, Spinner } from "../ui/notices";
import { showToast } from "../ui/toasts";
import { isBlank, isSameBallot } from "./ballots";
import type { PollForm } from "./forms/form";
import { InviteField, passInvite, useInvite } from "./invite";
import { Deadline, PollResults, PollStatus } from "./Results";
import { type Ballot, isRevealed, type Poll, resultsArePublic, resultsRule, type Tally } from "./types";
import { forgetVote, moveDraft, useVoting } from "./voting";

function instructionFor(poll: Poll, form: PollForm): string {
  if (poll.closed) return poll.replaced ? text.roundReplaced : text.votingClosed;
  if (poll.voting === "relay") return text.relayOnly;
  return poll.changeable ? form.instruction(poll) : `${form.instruction(poll)} ${text.noChanging}`;
}

function QuizOutcome({ poll: { correct }, form, choice }: { poll: Poll; form: PollForm; choice: number[] }) {
  if (!correct || !form.isRight) return null;
  const right = form.isRight(choice, correct);
  return (
    <Notice tone={right ? "success" : "warning"} icon={right ? "trophy" : "close"}>
      <b>{right ? text.rightAnswer : text.wrongAnswer}</b>
    </Notice>
  );
}

interface OutcomeProps {
  hasVote: boolean;
  isSending: boolean;
  /** The form shows something other than what the server has. */
  isUnsent: boolean;
  refusal?: Refusal;
  isClosed: boolean;
  checkLink: ComponentChildren;
}

/** One statement of where this voter stands. "Counted" is only ever about the ballot that is on the screen. */
function Outcome({ hasVote, isSending, isUnsent, refusal, isClosed, checkLink }: OutcomeProps) {
  const check = hasVote && checkLink;
  if (isSending)
    return (
      <p class="notice info">
        <Spinner />
        <b>{text.sending}</b>
      </p>
    );
  if (refusal) {
    const verdict = refusal.name === "Expired" ? "" : hasVote ? text.changeNotCounted : text.notCounted;
    return (
      <Notice tone="error" icon="warning">
        <b>{verdict}</b> {refusal.message} {hasVote && verdict && text.earlierStands} {check}
      </Notice>
    );
  }
  if (isUnsent)
    return (
      <Notice tone="warning" icon="edit">
        <b>{isClosed ? text.neverSent : hasVote ? text.changeNotSent : text.notSent}</b> {hasVote && text.earlierStands}{" "}
        {check}
      </Notice>
    );
  if (!hasVote) return null;
  return (
    <p class="notice success">
      <Icon name="check" />
      <b class="grow">{text.counted}</b>
      {check}
    </p>
  );
}

export function PollParticipant({
  id,
  poll,
  form,
  tally: given,
}: {
  id: string;
  poll: Poll;
  form: PollForm;
  tally?: Tally;
}) {
  const invite = useInvite(id);
  const byInvite = poll.voting === "invite";
  const voter = { poll: id, invite: byInvite ? invite.code : undefined };
  const { sending, vote, refusal, draft: chosen, setDraft, cast } = useVoting(voter, poll);
  const current = sending ?? vote?.ballot;
  const locked = poll.closed || poll.voting === "relay" || (!poll.changeable && Boolean(current));
  const draft = locked ? undefined : chosen;
  // The server shows results to a device that has voted, which may have been for another invite.
  const tally = given && byInvite && !vote && !resultsArePublic(poll) ? { voters: given.voters } : given;

  const lastVoter = useRef(voter);
  useLayoutEffect(() => {
    if (lastVoter.current.invite !== voter.invite) moveDraft(lastVoter.current, voter);
    lastVoter.current = voter;
  });

  function send(ballot: Ballot) {
    if (byInvite && !invite.code) return showToast(text.needsInvite, true);
    cast(ballot);
  }

  function handOver() {
    forgetVote(voter);
    invite.clear();
  }

  return (
    <>
      <div class="row spread instruction">
        <p class="muted">{instructionFor(poll, form)}</p>
        <Deadline poll={poll} />
      </div>
      {byInvite && !current && <InviteField invite={invite} />}
      <form.Ballot
        poll={poll}
        current={current}
        draft={draft}
        locked={locked}
        tally={tally}
        onDraft={setDraft}
        onCast={send}
      />
      <div class="receipt stack tight" role="status">
        <Outcome
          hasVote={Boolean(vote)}
          isSending={Boolean(sending)}
          isUnsent={Boolean(chosen && (!isBlank(chosen) || current) && !isSameBallot(chosen, current))}
          isClosed={poll.closed}
          refusal={refusal}
          checkLink={
            <a href={`${id}/check`} onClick={() => byInvite && passInvite(id, invite.typed)}>
              {text.checkMyVote}
            </a>
          }
        />
        {poll.closed && vote?.ballot.choice && <QuizOutcome poll={poll} form={form} choice={vote.ballot.choice} />}
      </div>
      {byInvite && vote && !sending && (
        <Button icon="people" onClick={handOver}>
          {text.handOver}
        </Button>
      )}
      {tally && !form.showsResultsInBallot && isRevealed(tally) && (
        <div class="card stack">
          <PollResults form={form} poll={poll} tally={tally} view="participant" />
        </div>
      )}
      {tally && <PollStatus tally={tally} note={isRevealed(tally) ? undefined : text.withheld[resultsRule(poll)]} />}
    </>
  );
}
