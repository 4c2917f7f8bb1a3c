/** On a slow machine, a costly view gives way while the posterior struggles to follow a drag or typing. */

import { computed, effect, signal } from "@preact/signals";
import { answer, answered } from "./answers";

const GAP_MS = 100; // an edit this soon after an answer continues a run of them
const LATE_MS = 22; // more than waiting for one frame explains
const REST_MS = 200;

const resting = signal(false);
let askedAt = 0;
let answeredAt = Number.NEGATIVE_INFINITY;

effect(() => {
  const now = performance.now();
  if (answer.pending.value) {
    askedAt = now;
    return;
  }
  const struggling = askedAt - answeredAt < GAP_MS && now - askedAt > LATE_MS;
  answeredAt = now;
  if (!struggling || resting.peek()) return;
  resting.value = true;
  setTimeout(() => {
    resting.value = false;
  }, REST_MS);
});

/** For a reply's `when`. */
export const unhurried = computed(() => answered.value && !resting.value);
