/** Which rows are labelled, and by which model. */

import { batch, computed } from "@preact/signals";
import type { Sources } from "../../engine/api";
import { engine } from "../../engine/client";
import { arrive } from "../../state/arrival";
import { contents, fileToLabel, savedModel } from "../../state/attached";
import { doc } from "../../state/document";
import { tab } from "../../state/layout";

export const sources = computed<Sources>(() => ({
  file: fileToLabel.current.value?.file ?? null,
  model: savedModel.current.value?.file ?? null,
}));

export function attachments() {
  return contents(fileToLabel.current.peek(), savedModel.current.peek());
}

/** A model that cannot be read is refused, and the one in use stays. */
export function openModel(file: File): Promise<void> {
  return arrive(`Reading ${file.name}`, async ({ signal }) => {
    const model = await savedModel.read(file);
    await engine.call(
      "label.check_model",
      { file: model.file },
      { document: doc.peek(), lane: "background", attachments: contents(model), signal },
    );
    batch(() => {
      savedModel.put(model);
      tab.value = "label";
    });
    requestAnimationFrame(() => document.getElementById("views")?.scrollIntoView());
  });
}

/** How to open a file that belongs in the Label tab: a model, or the rows that a model there is waiting for. */
export async function labelOpener(file: File): Promise<((file: File) => Promise<void>) | undefined> {
  const start = await file
    .slice(0, 64)
    .text()
    .catch(() => "");
  if (/^\s*\{\s*"format":\s*"clearbayes-model/.test(start) || / model\.json$/.test(file.name))
    return openModel;
  if (tab.peek() !== "label" || !sources.peek().model) return undefined;
  return async () => fileToLabel.put(await fileToLabel.read(file));
}
