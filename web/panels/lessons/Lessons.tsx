/** What the first screen holds of the lessons: their menu, and a place for the panel. */

import { batch, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { LessonEntry } from "../../engine/api";
import { arrive, fetchJson } from "../../state/arrival";
import { messageOf } from "../../state/reply";
import { Menu, type MenuItem } from "../../ui/Menu";
import { toast } from "../../ui/messages";

const catalogue = signal<LessonEntry[] | "failed" | null>(null);
const panel = signal<ComponentType | null>(null);

async function fetchCatalogue() {
  catalogue.value = await fetchJson<LessonEntry[]>("lessons/index.json").catch(() => "failed" as const);
}

/** Without a step (counted from 1), it opens where it was left. */
export function openLesson(id: string, step?: number): Promise<void> {
  return arrive("Opening the lesson", async ({ signal }) => {
    const { LessonPanel, prepare } = await import("./LessonPanel").catch(() =>
      Promise.reject(new Error("The lessons could not be fetched. Check the connection, then reload.")),
    );
    const begin = await prepare(id, step, signal);
    signal.throwIfAborted();
    batch(() => {
      begin();
      panel.value = LessonPanel;
    });
  });
}

export function chooseLesson(id: string): void {
  openLesson(id).catch((error) => toast(messageOf(error), { level: "error" }));
}

export function Lessons() {
  useEffect(() => void fetchCatalogue(), []);
  return (
    <Menu id="lessons" look="quiet" gallery items={items}>
      Lessons
    </Menu>
  );
}

function items(): MenuItem[] {
  const entries = catalogue.value;
  if (!Array.isArray(entries)) {
    return [
      { text: entries ? "The list did not arrive. Try again" : "Fetching the list…", run: fetchCatalogue },
    ];
  }
  return entries.map(({ id, title, about }, i) => ({
    text: `${i + 1}. ${title}`,
    hint: about,
    run: () => chooseLesson(id),
  }));
}

export function CurrentLesson() {
  const Panel = panel.value;
  return Panel && <Panel />;
}
