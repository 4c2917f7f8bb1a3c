import { useEffect, useState } from "preact/hooks";
import "./copy.css";

const CONFIRM_MS = 2000;

/** Copies text. Where the browser refuses, as on plain HTTP, it shows the text ready to be copied. */
export function CopyButton({ name, text }: { name: string; text: () => Promise<string> }) {
  const [status, setStatus] = useState("");
  const [refused, setRefused] = useState<string>();

  useEffect(() => {
    const timer = status === "Copied" ? setTimeout(() => setStatus(""), CONFIRM_MS) : undefined;
    return () => clearTimeout(timer);
  }, [status]);

  async function copy() {
    const pending = text();
    try {
      // Safari allows the write only during the click, so it is handed a promise of the text.
      const blob = pending.then((value) => new Blob([value], { type: "text/plain" }));
      await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
      setStatus("Copied");
    } catch {
      await pending.then(setRefused, (error: Error) => setStatus(error.message));
    }
  }

  return (
    <span class="copy">
      <button type="button" class="button quiet" onClick={copy}>
        {name}
      </button>
      <span class="copy-status" aria-live="polite">
        {refused === undefined ? status : "The browser blocked copying. Copy it from this box."}
      </span>
      {refused !== undefined && (
        <textarea
          readOnly
          rows={5}
          aria-label="Text to copy"
          value={refused}
          ref={selectAll}
          onBlur={() => setRefused(undefined)}
        />
      )}
    </span>
  );
}

function selectAll(box: HTMLTextAreaElement | null) {
  box?.focus();
  box?.select();
}
