import { type ComponentChildren, render } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { strings } from "../strings/common";
import { Button } from "./Button";
import { Toasts } from "./toasts";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class="dialog" aria-labelledby={titleId} onClose={onClose}>
      <div class="row spread">
        <h2 id={titleId} dir="auto">
          {title}
        </h2>
        <Button look="quiet" icon="close" label={strings.close} onClick={onClose} />
      </div>
      {children}
      <Toasts />
    </dialog>
  );
}

/** The foot of a dialog's form: Cancel, and the button that submits it. */
export function DialogActions({ action = strings.save, onCancel }: { action?: string; onCancel(): void }) {
  return (
    <div class="row end dialog-actions">
      <Button onClick={onCancel}>{strings.cancel}</Button>
      <Button look="primary" submit>
        {action}
      </Button>
    </div>
  );
}

/** Asks before something that can't be undone. `action` is the text of the button that goes ahead. */
export function confirmAction(title: string, consequence: string, action: string): Promise<boolean> {
  const holder = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (confirmed: boolean) => () => {
      resolve(confirmed);
      render(null, holder);
      holder.remove();
    };
    render(
      <Dialog title={title} onClose={answer(false)}>
        <p>{consequence}</p>
        <div class="row end">
          <Button onClick={answer(false)}>{strings.cancel}</Button>
          <Button look="danger" onClick={answer(true)}>
            {action}
          </Button>
        </div>
      </Dialog>,
      holder,
    );
  });
}
