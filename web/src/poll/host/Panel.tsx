import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { download } from "../../core/download";
import { hostKey } from "../../core/connection";
import { sendBallot, write } from "../../core/requests";
import { IsHost } from "../../host/role";
import { RELAYED_NAME_LIMIT, TITLE_LIMIT } from "../../items/limits";
import { itemPath } from "../../items/types";
import { hostStrings } from "../../strings/host";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { confirmAction, Dialog, DialogActions } from "../../ui/Dialog";
import { Form, TextField } from "../../ui/fields";
import { Menu } from "../../ui/Menu";
import { Notice } from "../../ui/notices";
import { showError, showToast } from "../../ui/toasts";
import { BallotForm } from "../BallotForm";
import { type Ballot, isRevealed, type Poll, resultsArePublic, type Tally } from "../types";
import { canToggleResults, canToggleVoting, toggleResults, toggleVoting } from "./actions";
import { Invites } from "./Invites";
import { type Draft, PollFields } from "./PollFields";
import { WordReview } from "./WordReview";

interface PanelProps {
  id: string;
  poll: Poll;
  tally?: Tally;
}

function EditDialog({ id, poll, tally, onClose }: PanelProps & { onClose(): void }) {
  // Only what the host changes here is sent, so that a change made elsewhere meanwhile stands.
  const [original] = useState(poll);
  const [draft, setDraft] = useState<Draft>({
    ...poll,
    maxChoices: poll.maxChoices === poll.options.length ? undefined : poll.maxChoices,
  });
  const [untouched] = useState(draft);
  const [title, setTitle] = useState(poll.title);
  const frozen = Boolean(tally?.voters);
  async function save() {
    const changed = Object.entries(draft).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(untouched[name as keyof Draft]),
    );
    const changes: Record<string, unknown> = Object.fromEntries(changed.map(([name, value]) => [name, value ?? null]));
    if (title !== original.title) changes.title = title;
    if (changes.maxChoices === null && draft.kind === "multiple") changes.maxChoices = draft.options?.length;
    if (changes.minChoices === null && draft.kind === "multiple") changes.minChoices = 1;
    if (Object.keys(changes).length) await write("PATCH", itemPath(id), changes);
    onClose();
  }
  return (
    <Dialog title={text.editPoll} onClose={onClose}>
      <Form onSubmit={save}>
        {frozen && <Notice icon="lock">{text.frozen}</Notice>}
        <TextField
          label={hostStrings.question}
          value={title}
          onChange={setTitle}
          limit={TITLE_LIMIT}
          disabled={frozen}
          required
        />
        <PollFields value={draft} onChange={setDraft} frozen={frozen} inRoom={Boolean(poll.room)} />
        <DialogActions onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

function PaperBallotDialog({ id, poll, onClose }: PanelProps & { onClose(): void }) {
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

function Exports({ id, poll }: PanelProps) {
  const entries = Object.entries(text.exports)
    .filter(([file]) => file !== "ballots.blt" || poll.kind === "ranked")
    .map(([file, [label, hint]]) => ({
      label,
      hint,
      onSelect: () => download(`api/polls/${id}/${file}`, `${id}-${file === "audit" ? "audit.jsonl" : file}`),
    }));
  return <Menu icon="download" text={text.export} entries={entries} />;
}

function Controls(props: PanelProps) {
  const { id, poll, tally } = props;
  const [dialog, setDialog] = useState<"edit" | "paper">();
  const shown = resultsArePublic(poll);
  async function closeOrReopen() {
    if (poll.voting === "invite" && !(await confirmAction(text.closeForGood, text.closeForGoodConsequence, text.close)))
      return;
    await toggleVoting(id, poll);
  }
  return (
    <div class="row wrap">
      {canToggleVoting(poll) && (
        <Button size="small" icon={poll.closed ? "unlock" : "lock"} onClick={closeOrReopen}>
          {poll.closed ? text.reopen : text.close}
        </Button>
      )}
      {canToggleResults(poll) && (
        <Button size="small" icon={shown ? "eyeOff" : "eye"} onClick={() => toggleResults(id, poll)}>
          {shown ? text.hideResults : text.showResults}
        </Button>
      )}
      <Button size="small" icon="edit" onClick={() => setDialog("edit")}>
        {text.edit}
      </Button>
      {!poll.closed && poll.voting !== "invite" && (
        <Button size="small" icon="plus" onClick={() => setDialog("paper")}>
          {text.paperBallot}
        </Button>
      )}
      {isRevealed(tally) && <Exports {...props} />}
      {dialog === "edit" && <EditDialog {...props} onClose={() => setDialog(undefined)} />}
      {dialog === "paper" && <PaperBallotDialog {...props} onClose={() => setDialog(undefined)} />}
    </div>
  );
}

/** The console's controls around `children`, the results. */
export function PollHost({ children, ...props }: PanelProps & { children: ComponentChildren }) {
  const { id, poll, tally } = props;
  const isHost = useContext(IsHost);
  return (
    <div class="stack poll-host">
      {isHost && <Controls {...props} />}
      {children}
      {isRevealed(tally) && !resultsArePublic(poll) && (
        <Notice icon="eyeOff">{text.audienceDoesNotSee[poll.results]}</Notice>
      )}
      {poll.kind === "words" && <WordReview id={id} shown={tally?.words ?? []} />}
      {isHost && poll.voting === "invite" && <Invites id={id} poll={poll} voters={tally?.voters} />}
    </div>
  );
}
