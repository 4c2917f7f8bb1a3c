import type { Document } from "../../engine/api";
import { keepers } from "../../state/persistence/autosave";
import { projectFile } from "../../state/persistence/file";
import { download } from "../../ui/transfer";

export async function downloadProject(document: Document): Promise<void> {
  download(`${document.title.trim().slice(0, 80) || "Untitled"}.clearbayes`, await projectFile(document));
  for (const kept of keepers.peek()) if (kept.latest === document) kept.downloaded = document;
}
