import { useState } from "preact/hooks";
import { write } from "../core/requests";
import { POLL_TITLE_MOST } from "../api/limits";
import { itemPath } from "../items/types";
import { hostStrings as text } from "../strings/host";
import { confirmAction, FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";

export function RenameDialog({ id, title, onClose }: { id: string; title: string; onClose(): void }) {
  const [draft, setDraft] = useState(title);
  return (
    <FormDialog
      title={text.rename}
      onSubmit={() => write("PATCH", itemPath(id), { title: draft }).then(onClose)}
      onClose={onClose}
    >
      <TextField label={text.title} value={draft} onChange={setDraft} limit={POLL_TITLE_MOST} required autofocus />
    </FormDialog>
  );
}

/** Asks first. Resolves with whether the item was deleted. */
export async function deleteItem(id: string, title: string) {
  if (!(await confirmAction(text.deleteTitle(title), text.deleteConsequence, text.delete))) return false;
  await write("DELETE", itemPath(id));
  return true;
}
