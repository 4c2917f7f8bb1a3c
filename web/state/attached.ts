/** Files that sit beside a project. The page keeps their bytes, so a worker that restarts gets them again. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Attached } from "../engine/api";
import { engine } from "../engine/client";
import { project } from "./document";

export interface Attachment {
  file: Attached;
  data: Blob;
}

export interface Slot {
  current: ReadonlySignal<Attachment | null>;
  /** The file as this slot would hold it. Nothing changes until it is `put`. */
  read(file: File): Promise<Attachment>;
  put(attachment: Attachment | null): void;
}

let serial = 0;

function slot(path: string): Slot {
  const byProject = signal<ReadonlyMap<string, Attachment | null>>(new Map());
  return {
    current: computed(() => byProject.value.get(project.value.id) ?? null),
    async read(file) {
      await engine.call("files.check_size", { size: file.size }, {});
      // A copy, since a File cannot be read once it has been saved over or moved.
      const data = new Blob([await file.arrayBuffer()]);
      return { file: { path, serial: ++serial, name: file.name, sheet: null }, data };
    },
    put(attachment) {
      byProject.value = new Map(byProject.peek()).set(project.peek().id, attachment);
    },
  };
}

export const testFile = slot("/tmp/attached/test-file");
export const fileToLabel = slot("/tmp/attached/file-to-label");
export const savedModel = slot("/tmp/attached/saved-model");

/** For a call's `attachments`. */
export function contents(...attachments: (Attachment | null)[]): { path: string; data: Blob }[] {
  return attachments.flatMap((held) => (held ? [{ path: held.file.path, data: held.data }] : []));
}
