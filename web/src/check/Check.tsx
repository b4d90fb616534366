import "./check.css";
import { useState } from "preact/hooks";
import { download } from "../core/http";
import { useLoaded } from "../core/loading";
import { useNode } from "../core/nodes";
import { serverFacts } from "../core/server";
import { useStore } from "../core/store";
import { Damaged } from "../items/damage";
import { WithItem } from "../items/mount";
import { TopBar } from "../pages/chrome";
import type { PollForm } from "../poll/forms/form";
import { formOf } from "../poll/forms/lookup";
import { InviteField, useInvite } from "../poll/invite";
import { isRevealed, type Poll, type Tally, type Vote } from "../poll/types";
import { UnknownForm } from "../poll/UnknownForm";
import { refreshVote, rememberedVote, useVoting } from "../poll/voting";
import { checkStrings as text } from "../strings/check";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/notices";
import { checkVote, type Findings } from "./verify";

function Verdict({ findings: { passed, tally } }: { findings: Findings }) {
  const steps = Object.entries(passed).filter(([, outcome]) => outcome !== undefined);
  const good = steps.every(([, outcome]) => outcome);
  return (
    <section class={`card stack verdict-card ${good ? "good" : "bad"}`} role="status">
      <span class="empty-icon">
        <Icon name={good ? "shield" : "warning"} />
      </span>
      <div>
        <h2>{good ? text.good : text.bad}</h2>
        <p class="muted">{good ? text.goodDetail(Boolean(tally.final)) : text.badDetail}</p>
      </div>
      <ul class="stack tight">
        {steps.map(([step, outcome]) => (
          <li key={step} class={outcome ? "step" : "step failed"}>
            <Icon name={outcome ? "check" : "close"} />
            <span class="visually-hidden">{outcome ? text.passed : text.failed}</span>
            {text.steps[step as keyof typeof passed]}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface CheckedProps {
  id: string;
  poll: Poll;
  form: PollForm;
  vote: Vote;
  onAgain(): Promise<void>;
}

function Checked({ id, poll, form, vote, onAgain }: CheckedProps) {
  const tally = useNode<Tally>(`${id}/tally`).fields;
  const { key } = useStore(serverFacts);
  const [attempts, setAttempts] = useState(0);
  const { index, voter } = vote.receipt;
  const covered = (tally?.size ?? 0) > index;
  const ready = Boolean(key && covered && tally?.signature);
  // Asking first, so that no verdict is about a ballot that its voter has since replaced.
  const { value: findings, error } = useLoaded(
    () => (key && ready ? onAgain().then(() => checkVote(id, poll, form, vote, key)) : undefined),
    [ready, tally?.final, attempts],
  );
  const receipt = `${index}:${voter}`;
  return (
    <>
      {findings && ready ? (
        <Verdict findings={findings} />
      ) : error ? (
        <Notice tone="warning" icon="warning">
          {error.message}
        </Notice>
      ) : tally && !covered ? (
        <Notice icon="clock">{isRevealed(tally) ? text.missing : text.withheld}</Notice>
      ) : (
        <Loading />
      )}
      <dl class="card facts">
        <dt>{text.yourBallot}</dt>
        <dd class="user-text" dir="auto">
          {form.inWords(findings?.recorded ?? vote.ballot, poll)}
        </dd>
        <dt>{text.receipt}</dt>
        <dd>
          <code>{receipt}</code>
        </dd>
        {findings && (
          <>
            <dt>{text.place}</dt>
            <dd>{text.placeValue(index, findings.tally.size)}</dd>
            <dt>{text.root}</dt>
            <dd>
              <code>{findings.tally.root}</code>
            </dd>
          </>
        )}
        <dt>{text.key}</dt>
        <dd>
          <code>{key}</code>
        </dd>
      </dl>
      {ready && (
        <Button icon="again" onClick={() => setAttempts(attempts + 1)}>
          {text.again}
        </Button>
      )}
      {findings && (
        <section class="stack tight">
          <h2>{text.recount}</h2>
          <p class="muted">{text.recountAdvice}</p>
          <code class="command">
            plenum verify FILE --key {key} --receipt {receipt}
          </code>
          <Button icon="download" onClick={() => download(`api/polls/${id}/audit`)}>
            {text.downloadAudit}
          </Button>
        </section>
      )}
    </>
  );
}

/** The later of two votes. The first wins a draw. */
function laterVote(first: Vote | undefined, second: Vote | null | undefined) {
  return second && second.receipt.index > (first?.receipt.index ?? -1) ? second : first;
}

function OwnVote({ id, poll }: { id: string; poll: Poll }) {
  const invite = useInvite(id);
  const byInvite = poll.voting === "invite";
  const voter = { poll: id, invite: byInvite ? invite.code : undefined };
  const stored = useVoting(voter, poll).vote;
  const vote = laterVote(rememberedVote(voter), stored);
  const form = formOf(poll);
  if (poll.damaged && !(vote && form)) return <Damaged />;
  if (!form) return <UnknownForm />;
  if (vote)
    return (
      <Checked
        key={vote.receipt.index}
        id={id}
        poll={poll}
        form={form}
        vote={vote}
        onAgain={() => refreshVote(voter)}
      />
    );
  return (
    <>
      {byInvite && <InviteField invite={invite} />}
      {stored === undefined ? <Loading /> : <Notice>{byInvite ? text.noInviteVote : text.noVote}</Notice>}
    </>
  );
}

export function CheckPage({ id }: { id: string }) {
  const cameFromHere = document.referrer.startsWith(location.origin) && history.length > 1;
  const wayBack = cameFromHere ? { onClick: () => history.back() } : { href: id };
  return (
    <>
      <TopBar title={text.heading}>
        <Button look="quiet" size="small" icon="previous" {...wayBack}>
          {text.back}
        </Button>
      </TopBar>
      <main class="column">
        <WithItem<Poll> id={id}>
          {(poll) => (
            <>
              <h1 class="user-text" dir="auto">
                {poll.title}
              </h1>
              <OwnVote id={id} poll={poll} />
            </>
          )}
        </WithItem>
      </main>
    </>
  );
}
