import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { whole } from "./numerals";

export const SHORT = 80;

interface Props<T> {
  items: readonly T[];
  nameOf: (item: T) => string;
  /** What the items are, in the plural. */
  what: string;
  /** How many items of a long list are shown. */
  first?: number;
  children: (item: T) => ComponentChildren;
}

/** All of a short list; of a long one, the first items and a box to find the others by name. */
export function Shortlist<T>({ items, nameOf, what, first = SHORT, children }: Props<T>) {
  const [text, setText] = useState("");
  if (items.length <= SHORT) return <>{items.map(children)}</>;
  const found = items.filter((item) => nameOf(item).toLowerCase().includes(text.toLowerCase()));
  const prompt = `Find among ${whole(items.length)} ${what}`;
  return (
    <>
      <input
        class="shortlist-line"
        type="search"
        dir="auto"
        aria-label={prompt}
        placeholder={prompt}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {found.slice(0, first).map(children)}
      {(found.length > first || found.length === 0) && (
        <p class="shortlist-line muted">
          {found.length ? `${whole(found.length - first)} more: find them by name.` : "None found."}
        </p>
      )}
    </>
  );
}
