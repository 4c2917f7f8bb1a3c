/** How the model is to be measured. It outlasts the tab. */

import { computed, signal } from "@preact/signals";
import type { Method } from "../../engine/api";
import { contents, testFile } from "../../state/attached";
import { inBackground } from "../../state/background";

const picked = signal<Omit<Method, "file">>({ kind: "folds", folds: 5, percent: 20, seed: 0 });

const attachment = computed(() => (picked.value.kind === "file" ? testFile.current.value : null));

export const method = computed<Method>(() => ({ ...picked.value, file: attachment.value?.file ?? null }));

export function pick(change: Partial<Omit<Method, "file">>): void {
  picked.value = { ...picked.peek(), ...change };
}

export function measuring<Result>() {
  return inBackground<Result>(() => contents(attachment.peek()));
}
