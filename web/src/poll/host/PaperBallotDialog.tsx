import { useState } from "preact/hooks";
import { hostKey } from "../../core/connection";
import { sendBallot } from "../../core/requests";
import { RELAYED_NAME_LIMIT } from "../../items/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Dialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { showError, showToast } from "../../ui/toasts";
import { BallotForm } from "../BallotForm";
import type { Ballot, Poll } from "../types";

export function PaperBallotDialog({ id, poll, onClose }: { id: string; poll: Poll; onClose(): void }) {
  const [voter, setVoter] = useState("");
  const [entered, setEntered] = useState(0);
  async function relay(ballot: Ballot) {
    if (!voter.trim()) return showToast(text.needsPaperName, true);
    await sendBallot(id, { ...ballot, voter, room: poll.room, hostKey: hostKey() });
    showToast(text.paperCounted);
    setVoter("");
    setEntered(entered + 1);
  }
  return (
    <Dialog title={text.paperBallot} onClose={onClose}>
      <TextField
        label={text.paperName}
        hint={text.paperNameHint}
        value={voter}
        onChange={setVoter}
        limit={RELAYED_NAME_LIMIT}
        autofocus
      />
      <BallotForm key={entered} poll={poll} locked={poll.closed} onCast={(ballot) => relay(ballot).catch(showError)} />
    </Dialog>
  );
}
