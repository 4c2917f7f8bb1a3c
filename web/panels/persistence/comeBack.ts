/** Reopening the last project, unless doing so keeps crashing the tab. */

import { effect } from "@preact/signals";
import { engineState } from "../../state/answers";
import { tab } from "../../state/layout";
import type { Bookmark } from "../../state/persistence/autosave";
import { browserShelf, SITE } from "../../state/persistence/place";
import { restore } from "../../state/persistence/restore";
import { messageOf } from "../../state/reply";
import { toast } from "../../ui/messages";

const MOST_TRIES = 2;
const SETTLED_MS = 5000;

/**
 * A count of tries goes up here, back to 0 once the page has settled, and away when the page closes in good
 * order. So any count means that a tab crashed, and a high one that it crashed as it started.
 */
export async function comeBackTo({ id, tab: lastTab }: Bookmark): Promise<void> {
  const name = `tries:${id}`;
  const tries = id && !(await openElsewhere(id)) ? browserShelf.get<number>(name) : undefined;
  if (tries === undefined) tab.value = lastTab; // after a crash, that tab may be the cause
  if (!id) return;

  async function reopen(project: string) {
    browserShelf.set(name, (tries ?? 0) + 1);
    addEventListener("pagehide", () => browserShelf.remove(name));
    navigator.locks?.request(SITE + project, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
    await restore(project).catch((error) =>
      toast(`Your last project could not be opened. ${messageOf(error)}`, { level: "error" }),
    );
    onceSettled(() => browserShelf.set(name, 0));
  }

  if ((tries ?? 0) < MOST_TRIES) return reopen(id);
  toast(
    "The page stopped twice while opening your last project, so it was left closed. It is under Projects.",
    {
      level: "warning",
      action: { text: "Open it anyway", run: () => reopen(id) },
    },
  );
}

/** A lock dies with its tab, so the try of a tab that still holds one was no crash. */
async function openElsewhere(id: string): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some(({ name }) => name === SITE + id) ?? false;
}

function onceSettled(then: () => void): void {
  const stop = effect(() => {
    if (engineState.value === "loading") return;
    setTimeout(then, SETTLED_MS);
    queueMicrotask(() => stop());
  });
}
