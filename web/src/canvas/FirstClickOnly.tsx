import type { ComponentChildren } from "preact";

function ignoreRepeat(event: MouseEvent) {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Keeps the second click of a double click from pressing whatever button the first has put under the pointer. */
export function FirstClickOnly({ children }: { children: ComponentChildren }) {
  return (
    <div style={{ display: "contents" }} onClickCapture={ignoreRepeat}>
      {children}
    </div>
  );
}
