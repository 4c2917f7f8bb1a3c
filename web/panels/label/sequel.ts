/** Next week's file. Opening it starts a new project, when it was probably meant for the last one's model. */

import { effect } from "@preact/signals";
import { fileToLabel } from "../../state/attached";
import { doc, project } from "../../state/document";
import { resume } from "../../state/keep/autosave";
import type { Keeper } from "../../state/keep/keeper";
import { tab } from "../../state/layout";
import { messageOf } from "../../state/reply";
import { toast } from "../../ui/messages";

/** Offer to label `file`, just opened, if it has the columns that the earlier project uses but lacks labels. */
export function offerToLabel(file: File, earlier: Keeper): void {
  const { columns, label, title, rows: training } = earlier.latest;
  const [opened, { columns: found, label: guessed, rows }] = [project.peek(), doc.peek()];
  const places = new Map(found.map(({ name }, at) => [name, at]));
  const used = columns.filter(({ kind }, at) => at !== label && kind !== "ignore");
  const labelAt = places.get(columns[label]?.name ?? "");
  if (!used.length || !used.every(({ name }) => places.has(name))) return;
  if (!training.some((row) => row[label])) return;
  if (!columns.some(({ name }) => name === found[guessed]?.name)) return; // it has labels of another kind
  if (labelAt !== undefined && rows.every((row) => row[labelAt])) return;

  async function run() {
    try {
      const attachment = await fileToLabel.read(file);
      resume(earlier);
      fileToLabel.put(attachment);
      tab.value = "label";
      requestAnimationFrame(() => document.getElementById("views")?.scrollIntoView());
    } catch (error) {
      toast(`Could not open “${file.name}”. ${messageOf(error)}`, { level: "error" });
    }
  }

  const dismiss = toast(`This opened as a new project, but it has the columns of “${title}”.`, {
    level: "warning",
    action: { text: "Label it with that model", run },
  });
  const stop = effect(() => {
    if (project.value === opened) return;
    dismiss();
    stop();
  });
}
