import { useState } from "preact/hooks";
import { write } from "../../core/requests";
import { POLL_TITLE_MOST } from "../../api/limits";
import { itemPath } from "../../items/types";
import { hostStrings } from "../../strings/host";
import { pollHostStrings as text } from "../../strings/pollHost";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { Notice } from "../../ui/notices";
import { hostFormOf } from "../forms/lookup";
import type { Draft, Poll } from "../types";
import { canToggleVoting } from "./actions";
import { PollFields, withDefaults } from "./PollFields";

type Edited = Draft & { title: string };

/** Only what the host changed is sent, so that a change made elsewhere meanwhile stands. */
function changesBetween(before: Edited, after: Edited): Record<string, unknown> {
  const emptied: Draft = hostFormOf(after).whenEmpty?.(after) ?? {};
  const changes = Object.fromEntries(
    Object.entries({ ...after, ...withDefaults(after) })
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Edited]))
      .map(([name, value]) => [name, value ?? emptied[name as keyof Draft] ?? null]),
  );
  // Otherwise the server would apply the defaults that go with these, and not what the form shows.
  const movesDefaults = "voting" in changes || "correct" in changes;
  return movesDefaults ? { ...changes, ...withDefaults(after) } : changes;
}

interface EditDialogProps {
  id: string;
  poll: Poll;
  /** A ballot has fixed the wording and the voting rules. */
  frozen: boolean;
  inRoom: boolean;
  onClose(): void;
}

export function EditDialog({ id, poll, frozen, inRoom, onClose }: EditDialogProps) {
  const [original] = useState<Edited>({ ...poll, ...hostFormOf(poll).asEdited?.(poll) });
  const [draft, setDraft] = useState(original);
  const reopens =
    poll.closed && canToggleVoting(poll) && Boolean(draft.closesAt) && draft.closesAt !== original.closesAt;
  async function save() {
    const changes = { ...changesBetween(original, draft), ...(reopens && { closed: false }) };
    if (Object.keys(changes).length) await write("PATCH", itemPath(id), changes);
    onClose();
  }
  return (
    <FormDialog title={text.editPoll} onSubmit={save} onClose={onClose}>
      {frozen && <Notice icon="lock">{text.frozen}</Notice>}
      <TextField
        label={hostStrings.question}
        value={draft.title}
        onChange={(title) => setDraft({ ...draft, title })}
        limit={POLL_TITLE_MOST}
        disabled={frozen}
        growing
        required
      />
      <PollFields
        value={draft}
        onChange={(settings) => setDraft({ ...draft, ...settings })}
        frozen={frozen}
        inRoom={inRoom}
        stored={poll}
      />
      {reopens && <Notice icon="unlock">{text.savingReopens}</Notice>}
    </FormDialog>
  );
}
