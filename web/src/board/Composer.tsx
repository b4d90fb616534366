import { useState } from "preact/hooks";
import { browserMemory, tabMemory } from "../core/memory";
import { serverNowMs, useServerNowMs } from "../core/server";
import { AUTHOR_NAME_LIMIT, POST_LIMIT } from "../items/limits";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Form, TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";
import { changePost, type Post } from "./types";
import { useVisit } from "./visit";

function submitOnControlEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

const POST_FIELD = { limit: POST_LIMIT, required: true, onKeyDown: submitOnControlEnter } as const;

/** Writes a post, or with `parent` a reply. The draft outlives a reload. */
export function Composer({ parent, onPosted }: { parent?: string; onPosted(id: string): void }) {
  const visit = useVisit();
  const draftKey = `draft:${parent ?? visit.id}`;
  const nameKey = `name:${visit.id}`;
  const [draft, setDraft] = useState(() => tabMemory.get<string>(draftKey) ?? "");
  const [name, setName] = useState(() => (visit.moderates ? "" : (browserMemory.get<string>(nameKey) ?? "")));
  const waitMs = visit.nextPostMs - useServerNowMs(visit.nextPostMs > serverNowMs() ? 250 : undefined);

  function changeDraft(value: string) {
    setDraft(value);
    tabMemory.set(draftKey, value || undefined);
  }

  async function send() {
    // From here the outbox carries it through a reload, and a kept draft would invite a second copy.
    tabMemory.set(draftKey, undefined);
    const { id, status } = await visit.post({ text: draft, name, parent }).catch((error) => {
      if (!tabMemory.get(draftKey)) tabMemory.set(draftKey, draft);
      throw error;
    });
    if (!visit.moderates) browserMemory.set(nameKey, name || undefined);
    setDraft((typed) => (typed === draft ? "" : typed));
    showToast(status === "held" ? text.sentForApproval : text.sent);
    onPosted(id);
  }

  const label = parent ? text.yourReply : visit.moderates ? text.askAsHost : text.ask;
  const hint = visit.board.approval && !visit.moderates ? text.willBeHeld : undefined;
  return (
    <Form class="stack tight composer" onSubmit={send}>
      <TextField
        label={label}
        hideLabel
        placeholder={label}
        hint={hint}
        value={draft}
        onChange={changeDraft}
        rows={2}
        {...POST_FIELD}
      />
      <div class="row">
        <div class="grow">
          <TextField
            label={text.yourName}
            hideLabel
            placeholder={text.yourName}
            value={name}
            onChange={setName}
            limit={AUTHOR_NAME_LIMIT}
          />
        </div>
        <Button look="primary" icon="send" class="number" submit disabled={waitMs > 0 || !visit.mayWrite}>
          {waitMs > 0 ? text.sendIn(waitMs) : text.send}
        </Button>
      </div>
    </Form>
  );
}

export function EditDialog({ id, post, onClose }: { id: string; post: Post; onClose(): void }) {
  const { board, moderates } = useVisit();
  const [draft, setDraft] = useState(post.text ?? "");
  const [name, setName] = useState(post.name ?? "");
  const hint = board.approval && !moderates ? text.editIsHeld : undefined;
  return (
    <FormDialog
      title={text.editPost}
      onSubmit={() => changePost(id, { text: draft, name }).then(onClose)}
      onClose={onClose}
    >
      <TextField label={text.ask} hint={hint} value={draft} onChange={setDraft} rows={4} {...POST_FIELD} autofocus />
      <TextField label={text.yourName} value={name} onChange={setName} limit={AUTHOR_NAME_LIMIT} />
    </FormDialog>
  );
}
