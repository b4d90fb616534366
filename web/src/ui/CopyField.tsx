import { useRef } from "preact/hooks";
import { strings } from "../strings/common";
import { Button } from "./Button";
import { showToast } from "./toasts";

export function CopyField({ label, hint, value }: { label: string; hint?: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  async function copy() {
    input.current?.select();
    // A page on plain HTTP has no clipboard object.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else if (!document.execCommand("copy")) return;
    showToast(strings.copied);
  }
  return (
    <div class="field">
      <span class="label">{label}</span>
      <div class="row">
        <input
          ref={input}
          readOnly
          dir="ltr"
          aria-label={label}
          value={value}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="copy" label={strings.copy(label)} onClick={copy} />
      </div>
      {hint && <small class="muted">{hint}</small>}
    </div>
  );
}
