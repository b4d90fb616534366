import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Draws its content only while open, so a large table or a list of live nodes costs nothing until then. */
export function Folded({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="more" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
