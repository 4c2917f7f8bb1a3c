import { CopyButton } from "../charts/CopyButton";
import type { Block } from "../engine/api";
import { engine } from "../engine/client";
import { doc } from "../state/document";

/** Buttons that copy any blocks, just as they are shown, to paste into a report or a notebook. */
export function CopyWorking({ blocks }: { blocks: Block[] }) {
  const written = (notation: "latex" | "markdown") => () =>
    engine.call("export.text", { blocks, notation }, { document: doc.peek() });
  return (
    <div class="copy-row">
      <CopyButton name="Copy as LaTeX" text={written("latex")} />
      <CopyButton name="Copy as Markdown" text={written("markdown")} />
    </div>
  );
}
