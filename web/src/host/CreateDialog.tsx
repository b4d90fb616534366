import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { POLL_TITLE_MOST } from "../api/limits";
import { CreateFields } from "../items/mount";
import type { ItemType } from "../items/types";
import { withholdsResults } from "../poll/types";
import { hostStrings as text } from "../strings/host";
import { FormDialog } from "../ui/Dialog";
import { Switch, TextField } from "../ui/fields";

interface CreateDialogProps {
  type: ItemType;
  /** Not part of a room, and so free to be listed on the home page. */
  standalone?: boolean;
  initialSettings?: Record<string, unknown>;
  onCreate(body: { title: string }): Promise<unknown>;
  onClose(): void;
  /** Further fields, after the item's own. */
  children?: ComponentChildren;
}

export function CreateDialog({
  type,
  standalone,
  initialSettings = {},
  onCreate,
  onClose,
  children,
}: CreateDialogProps) {
  const [title, setTitle] = useState("");
  const [settings, setSettings] = useState(initialSettings);
  const listable = !withholdsResults(settings);
  const change = (changed: Record<string, unknown>) =>
    setSettings({ ...changed, ...(withholdsResults(changed) && { public: undefined }) });
  // A public item has no approval queue.
  const setListed = (listed: boolean) =>
    setSettings({ ...settings, public: listed, ...(listed && { approval: undefined }) });
  return (
    <FormDialog
      title={text.create[type]}
      action={standalone ? text.createAction : text.add}
      onSubmit={() => onCreate({ ...settings, title })}
      onClose={onClose}
    >
      <TextField
        label={type === "poll" ? text.question : text.title}
        placeholder={text.titleExamples[type]}
        value={title}
        onChange={setTitle}
        limit={POLL_TITLE_MOST}
        growing={type === "poll"}
        required
        autofocus
      />
      <CreateFields type={type} value={settings} onChange={change} inRoom={!standalone} />
      {standalone && type !== "room" && (
        <Switch
          label={text.listed}
          hint={listable ? text.listedHint : text.notListable}
          disabled={!listable}
          value={Boolean(settings.public)}
          onChange={setListed}
        />
      )}
      {children}
    </FormDialog>
  );
}
