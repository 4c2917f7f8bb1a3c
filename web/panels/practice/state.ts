/** The exercise in hand. It outlasts a visit to another tab. */

import { signal } from "@preact/signals";
import { type ExerciseKind, FIRST_EXERCISE_KIND } from "../../engine/api";

export interface Choice {
  kind: ExerciseKind;
  number: number;
}

export interface Attempt {
  /** How each finished step was finished. */
  done: ("solved" | "shown")[];
  /** What has been typed for the next one. */
  answers: string[];
}

export const chosen = signal<Choice>({ kind: FIRST_EXERCISE_KIND, number: 1 });

const attempts = signal(new Map<string, Attempt>());
const key = ({ kind, number }: Choice) => `${kind} ${number}`;

export const attemptAt = (choice: Choice): Attempt =>
  attempts.value.get(key(choice)) ?? { done: [], answers: [] };

export function choose(change: Partial<Choice>): void {
  chosen.value = { ...chosen.peek(), ...change };
}

export function record(choice: Choice, change: Partial<Attempt>): void {
  attempts.value = new Map(attempts.peek()).set(key(choice), { ...attemptAt(choice), ...change });
}
