import type { ComponentChildren } from "preact";

export type Level = "info" | "good" | "warning" | "error";

/** A line set apart from what is round it. An error is announced as it appears. */
export function Note({ level = "info", children }: { level?: Level; children: ComponentChildren }) {
  return (
    <div class={`note ${level}`} role={level === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}
