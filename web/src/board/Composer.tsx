import { useLayoutEffect, useRef } from "preact/hooks";
import { serverNowMs, useServerNowMs } from "../core/server";
import { useStore } from "../core/store";
import { POST_NAME_MOST, POST_TEXT_MOST } from "../api/limits";
import { boardStrings as text } from "../strings/board";
import { strings } from "../strings/common";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { Notice } from "../ui/notices";
import type { Slot } from "./drafts";
import { useVisit } from "./visit";

function submitOnControlEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

function SendButton({ isEdit, sending }: { isEdit: boolean; sending: boolean }) {
  const { nextPostMs, mayWrite } = useVisit();
  const dueMs = isEdit ? 0 : nextPostMs;
  const waitMs = dueMs - useServerNowMs(dueMs > serverNowMs() ? 250 : undefined);
  const action = isEdit ? strings.save : text.send;
  return (
    <Button
      look="primary"
      icon={isEdit ? "check" : "send"}
      class="number"
      submit
      busy={sending}
      disabled={waitMs > 0 || !mayWrite}
    >
      {sending ? text.sending : waitMs > 0 ? text.sendIn(waitMs) : action}
    </Button>
  );
}

/**
 * The form for a post, a reply or an edit. It is part of the page and never a modal dialog, which would block the page
 * if the board were hidden. `votes` is how many an edited post stands to lose.
 */
export function Composer({ votes = 0, ...slot }: Slot & { votes?: number }) {
  const { board, moderates, drafts } = useVisit();
  useStore(drafts.all);
  const draft = drafts.get(slot);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (drafts.takeFocus(slot)) element.current?.querySelector("textarea")?.focus();
  });

  const isEdit = slot.purpose === "edit";
  const label = { post: moderates ? text.askAsHost : text.ask, reply: text.yourReply, edit: text.editPost }[
    slot.purpose
  ];
  const held = isEdit ? text.editIsHeld : text.willBeHeld;
  return (
    <div ref={element} class="composer">
      <Form class="stack tight" onSubmit={() => drafts.send(slot)}>
        <TextField
          label={label}
          hideLabel={!isEdit}
          placeholder={label}
          hint={board.approval && !moderates ? held : undefined}
          value={draft.text}
          onChange={(typed) => drafts.change(slot, { text: typed })}
          onKeyDown={submitOnControlEnter}
          rows={isEdit ? 4 : 2}
          limit={POST_TEXT_MOST}
        />
        {votes > 0 && (
          <Notice tone="warning" icon="warning">
            {text.editClearsVotes(votes)}
          </Notice>
        )}
        <div class="row wrap end composer-actions">
          <TextField
            label={text.yourName}
            hideLabel
            placeholder={text.yourName}
            value={draft.name}
            disabled={Boolean(draft.ticket)}
            onChange={(name) => drafts.change(slot, { name })}
            limit={POST_NAME_MOST}
          />
          <div class="row">
            {slot.purpose !== "post" && (
              <Button disabled={Boolean(draft.ticket)} onClick={() => drafts.discard(slot)}>
                {strings.cancel}
              </Button>
            )}
            <SendButton isEdit={isEdit} sending={Boolean(draft.ticket)} />
          </div>
        </div>
        {draft.problem && (
          <Notice tone="error" icon="warning">
            {draft.problem}
          </Notice>
        )}
      </Form>
    </div>
  );
}
