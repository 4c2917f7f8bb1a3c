/** What the first screen holds of the lessons: their menu, and a place for the panel. */

import { batch, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { LessonEntry } from "../../engine/api";
import { arrive } from "../../state/arrival";
import { messageOf } from "../../state/reply";
import type { MenuItem } from "../../ui/Menu";
import { toast } from "../../ui/messages";
import { CatalogueMenu } from "../CatalogueMenu";

const panel = signal<ComponentType | null>(null);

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
  return (
    <CatalogueMenu id="lessons" path="lessons/index.json" item={item}>
      Lessons
    </CatalogueMenu>
  );
}

function item({ id, title, about }: LessonEntry, position: number): MenuItem {
  return { text: `${position + 1}. ${title}`, hint: about, run: () => chooseLesson(id) };
}

export function CurrentLesson() {
  const Panel = panel.value;
  return Panel && <Panel />;
}
