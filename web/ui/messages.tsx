import { signal } from "@preact/signals";
import { Button } from "./Button";
import type { Level } from "./Note";

interface Toast {
  text: string;
  level?: Level;
  action?: { text: string; run: () => void };
}

const TOAST_MS = 8000;
const PAUSE_MS = 700;

const toasts = signal<Toast[]>([]);
const spoken = signal("");
let speaking: ReturnType<typeof setTimeout> | undefined;

/** Tell screen readers something once the user pauses; a later message replaces one not yet spoken. */
export function announce(text: string): void {
  clearTimeout(speaking);
  speaking = setTimeout(() => {
    spoken.value = text;
  }, PAUSE_MS);
}

/** Show a message over the page, in place of passing ones. Warnings and errors stay until dismissed. */
export function toast(text: string, options: Omit<Toast, "text"> = {}): () => void {
  const message = { text, ...options };
  toasts.value = [...toasts.peek().filter((other) => stays(other) && other.text !== text), message].slice(-3);
  if (!stays(message)) setTimeout(() => dismiss(message), TOAST_MS);
  return () => dismiss(message);
}

function stays({ level }: Toast): boolean {
  return level === "error" || level === "warning";
}

function dismiss(message: Toast): void {
  toasts.value = toasts.peek().filter((other) => other !== message);
}

export function Messages() {
  return (
    <>
      <div class="visually-hidden" role="status">
        {spoken}
      </div>
      <div class="toasts" aria-live="polite">
        {toasts.value.map((message) => (
          <div
            key={message.text}
            class={`toast ${message.level ?? "info"}`}
            role={message.level === "error" ? "alert" : undefined}
          >
            <span dir="auto">{message.text}</span>
            {message.action && (
              <Button
                onClick={() => {
                  dismiss(message);
                  message.action?.run();
                }}
              >
                {message.action.text}
              </Button>
            )}
            <Button look="quiet" icon="close" label="Dismiss" onClick={() => dismiss(message)} />
          </div>
        ))}
      </div>
    </>
  );
}
