import { type ComponentChildren, render } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { strings } from "../strings/common";
import { Button } from "./Button";
import { Form } from "./fields";
import { showToast, Toasts } from "./toasts";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, keepsInput, onClose, children }: DialogProps & { keepsInput?: boolean }) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const hasInput = useRef(false);
  // Escape is easily pressed to close a list or end a conversion, and would take what has been entered with it.
  function cancel(event: Event) {
    if (!keepsInput || !hasInput.current || !event.cancelable) return;
    event.preventDefault();
    showToast(strings.cancelToDiscard, true);
  }
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class="dialog"
      aria-labelledby={titleId}
      onInput={() => (hasInput.current = true)}
      onCancel={cancel}
      onClose={onClose}
    >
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

interface FormDialogProps extends DialogProps {
  /** The text of the button that submits. */
  action?: string;
  danger?: boolean;
  /** The dialog stays open: close it here once the work is done. */
  onSubmit(): unknown;
}

/** A dialog that is one form, with Cancel and its action at the foot. */
export function FormDialog({ title, action = strings.save, danger, onSubmit, onClose, children }: FormDialogProps) {
  return (
    <Dialog title={title} keepsInput onClose={onClose}>
      <Form onSubmit={onSubmit}>
        {children}
        <div class="row end dialog-actions">
          <Button onClick={onClose}>{strings.cancel}</Button>
          <Button look={danger ? "danger" : "primary"} submit>
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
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
      <FormDialog title={title} action={action} danger onSubmit={answer(true)} onClose={answer(false)}>
        <p>{consequence}</p>
      </FormDialog>,
      holder,
    );
  });
}
