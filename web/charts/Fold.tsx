import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A disclosure whose contents cost nothing while it is closed. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="block-fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
