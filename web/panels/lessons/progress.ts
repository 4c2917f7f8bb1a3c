/** How far this browser has got in each lesson. */

import type { GuessMark, Lesson, LessonStep } from "../../engine/api";
import { browserShelf } from "../../state/persistence/place";

/** For each step: how its guess was marked, "shown" if it was revealed without one, or null if it is open. */
export type Outcome = GuessMark | "shown" | null;

interface Stored {
  version: 1;
  step: number;
  outcomes: { question: string; outcome: Outcome }[];
}

export function rightAnswer({ answer, choices }: LessonStep): string | undefined {
  return answer?.text ?? choices.find(({ marked }) => marked.mark === "right")?.text;
}

/** A mark quotes the answer, so it stands only while a later edition of the lesson has the same one. */
function question(step: LessonStep): string {
  return `${step.title}: ${rightAnswer(step)}`;
}

export function readProgress({ id, steps }: Lesson): { at: number; outcomes: Outcome[] } {
  const found = browserShelf.get<Stored>(`lesson:${id}`);
  const stored = found?.version === 1 ? found : undefined;
  return {
    at: stored && steps[stored.step] ? stored.step : 0,
    outcomes: steps.map((step, i) =>
      stored?.outcomes[i]?.question === question(step) ? stored.outcomes[i].outcome : null,
    ),
  };
}

export function writeProgress({ id, steps }: Lesson, at: number, outcomes: Outcome[]): void {
  const stored: Stored = {
    version: 1,
    step: at,
    outcomes: steps.map((step, i) => ({ question: question(step), outcome: outcomes[i] ?? null })),
  };
  browserShelf.set(`lesson:${id}`, stored);
}

export function forgetProgress({ id }: Lesson): void {
  browserShelf.remove(`lesson:${id}`);
}
