/** What happens when a number, a word or a button in Python's views is clicked. */

import { batch, signal } from "@preact/signals";
import type { Action, Change, Reveal } from "../engine/api";
import { edit } from "../state/document";
import { spotlight } from "../state/layout";
import { rowAsQuery } from "../state/table";
import { lazy } from "../ui/lazy";

const RevealDialog = lazy(async () => (await import("./RevealDialog")).RevealDialog);

const revealed = signal<Reveal | null>(null);

export function perform(action: Action): void {
  if (action.do === "reveal") revealed.value = action;
  else batch(() => change(action));
}

function change({ settings, setup, row }: Change): void {
  revealed.value = null;
  if (settings || setup || row !== undefined) {
    edit((document) => {
      const changed = { ...document, ...setup };
      return {
        ...changed,
        settings: settings ? { ...changed.settings, ...settings } : changed.settings,
        query: (row !== undefined && rowAsQuery(changed, row)) || changed.query,
      };
    });
  }
  if (row === undefined) return;
  spotlight.value = { row };
  // After the dialog has closed, which returns the focus and with it the view.
  requestAnimationFrame(() => document.getElementById("workbench")?.scrollIntoView({ block: "nearest" }));
}

export function Revealed() {
  const action = revealed.value;
  const close = () => {
    revealed.value = null;
  };
  return action && <RevealDialog action={action} onClose={close} />;
}
