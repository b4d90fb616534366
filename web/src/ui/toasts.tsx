import { Store, useStore } from "../core/store";
import { Icon } from "./Icon";

const toast = new Store<{ text: string; isError: boolean } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

export function showToast(text: string, isError = false) {
  toast.set({ text, isError });
  clearTimeout(timer);
  timer = setTimeout(() => toast.set(undefined), isError ? 8000 : 3000);
}

export const showError = (error: unknown) => showToast((error as Error).message, true);

/** Drawn by the page, and by an open dialog, which would otherwise cover and silence it. */
export function Toasts() {
  const shown = useStore(toast);
  return (
    <div class="toasts" role="status">
      {shown && (
        <p class={shown.isError ? "toast error" : "toast"}>
          <Icon name={shown.isError ? "warning" : "check"} />
          {shown.text}
        </p>
      )}
    </div>
  );
}
