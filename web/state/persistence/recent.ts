/** The list of projects, saved or only held by this tab, and deleting them. */

import { opening } from "../../engine/opening";
import { open } from "../document";
import { deletions, keeper, keepers } from "./autosave";
import { type Keeper, type Summary, summary } from "./keeper";
import { browserShelf, tabShelf } from "./place";
import { list, removeAll, sweep } from "./store";

export interface Recent extends Summary {
  id: string | null;
  /** Set where this tab holds the project: it is open, or not yet saved. */
  held?: Keeper;
}

export async function recent(): Promise<Recent[]> {
  const heads = (await list().catch(() => [])).filter(({ work }) => work !== false);
  const held = keepers.peek().filter((kept) => kept.work && (kept.unsaved || kept === keeper.peek()));
  const here = held.map((kept) => {
    const id = kept.id.peek();
    const time = heads.find((head) => head.id === id)?.time;
    return { ...summary(kept.latest), ...(time && { time }), id, held: kept };
  });
  return [...here, ...heads.filter(({ id }) => !here.some((other) => other.id === id))];
}

export async function remove({ id, held }: Recent): Promise<void> {
  if (held) await letGo([held]);
  const stored = held?.id.peek() ?? id;
  if (!stored) return;
  await sweep(stored);
  deletions?.postMessage(stored);
  for (const kept of keepers.peek()) if (kept.unsaved) kept.keep(); // there may be room now
}

export async function removeEverything(): Promise<void> {
  await letGo(keepers.peek());
  for (const shelf of [browserShelf, tabShelf]) shelf.names().forEach(shelf.remove);
  await removeAll();
  deletions?.postMessage(null);
}

/** A deleted project leaves the screen too. */
async function letGo(deleted: Keeper[]): Promise<void> {
  const stopping = deleted.map((kept) => kept.stop());
  if (deleted.some((kept) => kept === keeper.peek())) open(opening.document, "opening");
  keepers.value = keepers.peek().filter((kept) => !deleted.includes(kept));
  await Promise.all(stopping);
}
