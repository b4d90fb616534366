import type * as api from "../../api/schemas";
import { useState } from "preact/hooks";
import { hostPath } from "../../core/hosted";
import { write } from "../../core/requests";
import { serverFacts } from "../../core/server";
import { replaceKey } from "../../host/keyRotation";
import { KEY_LABEL_MOST } from "../../api/limits";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import { CopyField } from "../../ui/CopyField";
import { confirmAction, Dialog } from "../../ui/Dialog";
import { Form, Select, TextField } from "../../ui/fields";
import { Badge } from "../../ui/notices";

type Role = keyof typeof text.roles;

export type IssuedKey = api.IssuedKey;

export function KeysDialog({
  id,
  title,
  keys,
  onClose,
}: {
  id: string;
  title: string;
  keys: IssuedKey[];
  onClose(): void;
}) {
  const path = `/api/rooms/${id}/keys`;
  const [label, setLabel] = useState("");
  const [role, setRole] = useState<Role>("moderator");
  const [issued, setIssued] = useState<IssuedKey & { key: string }>();

  async function issue() {
    setIssued(await write("POST", path, { role, label: label.trim() || undefined }));
    setLabel("");
  }

  async function revoke({ serial, label, role }: IssuedKey) {
    if (await confirmAction(text.revokeKeyTitle(label || text.roles[role]), text.revokeKeyConsequence, text.revoke))
      await write("POST", `${path}/revoke`, { serial });
  }

  return (
    <Dialog title={text.keys} onClose={onClose}>
      <p class="muted">{text.keysAdvice}</p>
      <Form class="inline-form" onSubmit={issue}>
        <TextField label={text.keyLabel} value={label} onChange={setLabel} limit={KEY_LABEL_MOST} />
        <Select label={text.keyRole} choices={text.roles} value={role} onChange={setRole} />
        <Button look="primary" submit>
          {text.issueKey}
        </Button>
      </Form>
      {issued && keys.some(({ serial }) => serial === issued.serial) && (
        <CopyField
          label={text.issued[issued.role]}
          hint={text.issuedHint}
          value={issued.role === "relay" ? issued.key : serverFacts.value.url + hostPath(id, issued.key)}
        />
      )}
      <ul class="stack tight">
        {keys.map((key) => (
          <li key={key.serial} class="row">
            <Badge tone="info">{text.roles[key.role]}</Badge>
            <bdi class="grow">{key.label}</bdi>
            <Button size="small" label={text.revokeKey(key.label || text.roles[key.role])} onClick={() => revoke(key)}>
              {text.revoke}
            </Button>
          </li>
        ))}
      </ul>
      <div class="row divided">
        <Button look="danger" icon="key" onClick={() => replaceKey(id, title)}>
          {text.rotate}
        </Button>
      </div>
    </Dialog>
  );
}
