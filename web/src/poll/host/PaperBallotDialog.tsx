import { useLayoutEffect, useState } from "preact/hooks";
import { hostKey } from "../../core/connection";
import type { Refusal } from "../../core/errors";
import { sendBallot } from "../../core/requests";
import { BALLOT_VOTER_MOST } from "../../api/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { confirmAction, Dialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { showError, showToast } from "../../ui/toasts";
import type { PollForm } from "../forms/form";
import type { Ballot, Poll } from "../types";
import { ballotHeading } from "../voting";

/** A bot's names are exact, but one that a person types may vary in case, spacing and apostrophes. */
const asOneName = (typed: string) =>
  typed
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[‘’´`]/g, "'");

export function PaperBallotDialog({
  id,
  poll,
  form,
  onClose,
}: {
  id: string;
  poll: Poll;
  form: PollForm;
  onClose(): void;
}) {
  const [voter, setVoter] = useState("");
  const [draft, setDraft] = useState<Ballot>();
  const [sending, setSending] = useState<Ballot>();
  useLayoutEffect(() => setDraft(undefined), [poll.wording]);
  useLayoutEffect(() => void (sending || document.querySelector<HTMLElement>("dialog input")?.focus()), [sending]);
  const send = (ballot: Ballot, replace: boolean) =>
    sendBallot(id, { ...ballot, ...ballotHeading(poll), voter: asOneName(voter), replace, hostKey: hostKey() });

  /** Resolves with what to tell the host, unless they keep the earlier ballot. */
  async function enter(ballot: Ballot) {
    try {
      await send(ballot, false);
      return text.paperCounted;
    } catch (error) {
      if ((error as Refusal).reason !== "alreadyVoted") throw error;
    }
    if (!poll.changeable) throw new Error(text.paperTaken(voter));
    if (!(await confirmAction(text.paperTaken(voter), text.paperReplaceConsequence, text.paperReplace))) return;
    await send(ballot, true);
    return text.paperReplaced;
  }

  async function relay(ballot: Ballot) {
    if (!voter.trim()) return showToast(text.needsPaperName, true);
    setSending(ballot);
    const outcome = await enter(ballot).finally(() => setSending(undefined));
    if (!outcome) return;
    showToast(outcome);
    setVoter("");
    setDraft(undefined);
  }
  return (
    <Dialog title={text.paperBallot} onClose={onClose}>
      <TextField
        label={text.paperName}
        hint={text.paperNameHint}
        value={voter}
        onChange={setVoter}
        limit={BALLOT_VOTER_MOST}
        disabled={Boolean(sending)}
        autofocus
      />
      <form.Ballot
        poll={poll}
        current={sending}
        draft={draft}
        locked={poll.closed || Boolean(sending)}
        onDraft={setDraft}
        onCast={(ballot) => relay(ballot).catch(showError)}
      />
    </Dialog>
  );
}
