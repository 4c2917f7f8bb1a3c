/** The work that was open before a lesson, and the way back to it. */

import { opening } from "../../engine/opening";
import { open } from "../../state/document";
import { tab } from "../../state/layout";
import { type Bookmark, keeper, resume } from "../../state/persistence/autosave";
import type { Keeper } from "../../state/persistence/keeper";
import { restore } from "../../state/persistence/restore";

export interface Home extends Bookmark {
  /** Missing if the page has been loaded since. */
  kept?: Keeper | undefined;
}

export function currentHome(): Home {
  const kept = keeper.peek();
  return { id: kept?.id.peek() ?? null, tab: tab.peek(), kept };
}

export async function goHome({ id, tab: wanted, kept }: Home): Promise<void> {
  const stored = kept?.id.peek() ?? id;
  if (kept && !kept.work) open(kept.latest, "example");
  else if (kept?.unsaved) resume(kept);
  else if (!stored || !(await restore(stored))) open(opening.document, "example");
  tab.value = wanted;
}
