import { useState } from "preact/hooks";
import { write } from "../../core/requests";
import { TITLE_LIMIT } from "../../items/limits";
import { itemPath } from "../../items/types";
import { hostStrings } from "../../strings/host";
import { pollHostStrings as text } from "../../strings/pollHost";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { Notice } from "../../ui/notices";
import type { Draft, Poll } from "../types";
import { PollFields } from "./PollFields";

type Edited = Draft & { title: string };

/** Only what the host changed is sent, so that a change made elsewhere meanwhile stands. */
function changesBetween(before: Edited, after: Edited): Record<string, unknown> {
  const emptied: Draft = after.kind === "multiple" ? { minChoices: 1, maxChoices: after.options?.length } : {};
  return Object.fromEntries(
    Object.entries(after)
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Edited]))
      .map(([name, value]) => [name, value ?? emptied[name as keyof Draft] ?? null]),
  );
}

/** `frozen` says that a ballot has fixed the wording and the voting rules. */
export function EditDialog({
  id,
  poll,
  frozen,
  onClose,
}: {
  id: string;
  poll: Poll;
  frozen: boolean;
  onClose(): void;
}) {
  const [original] = useState<Edited>({
    ...poll,
    maxChoices: poll.maxChoices === poll.options.length ? undefined : poll.maxChoices,
  });
  const [draft, setDraft] = useState(original);
  async function save() {
    const changes = changesBetween(original, draft);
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
        limit={TITLE_LIMIT}
        disabled={frozen}
        required
      />
      <PollFields
        value={draft}
        onChange={(settings) => setDraft({ ...draft, ...settings })}
        frozen={frozen}
        inRoom={Boolean(poll.room)}
      />
    </FormDialog>
  );
}
