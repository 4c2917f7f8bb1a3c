import { signal } from "@preact/signals";

export const view = signal<"source" | "script" | "editor">("source");

/** A script on its way to the editor, where it replaces the text as one step that can be undone. */
export const incoming = signal<string | undefined>(undefined);
