import { useId, useState } from "preact/hooks";
import type { LessonStep, NumberAnswer } from "../../engine/api";
import { running } from "../../state/answers";
import { useJob } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { Line } from "../../ui/Line";
import { reveal } from "./visit";

const HINTS = {
  chance: "A percentage, a decimal or a fraction",
  count: "A whole number",
  number: "A number or a fraction",
};

export function Guess({ step: { ask, choices, answer } }: { step: LessonStep }) {
  const id = useId();
  return (
    <fieldset class="lesson-guess">
      <legend id={id} dir="auto">
        <Line line={ask} />
      </legend>
      {answer && <NumberGuess answer={answer} question={id} />}
      {choices.map(({ text, marked }) => (
        <Button key={text} class="lesson-choice" dir="auto" onClick={() => reveal(marked)}>
          {text}
        </Button>
      ))}
      <Button look="quiet" class="lesson-skip" onClick={() => reveal("shown")}>
        Just show me
      </Button>
    </fieldset>
  );
}

function NumberGuess({ answer, question }: { answer: NumberAnswer; question: string }) {
  const [guess, setGuess] = useState("");
  const job = useJob("lessons.mark");
  const note = useId();
  const waiting = job.progress.value && !running.value;

  async function check(event: Event) {
    event.preventDefault();
    const marked = await job.run({ guess, answer });
    if (marked) reveal(marked);
  }

  return (
    <form onSubmit={check}>
      <input
        type="text"
        aria-label="Your guess"
        aria-describedby={`${question} ${note}`}
        aria-invalid={Boolean(job.error.value)}
        placeholder="Your guess"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={guess}
        onInput={(event) => setGuess(event.currentTarget.value)}
      />
      <Button type="submit" look="primary">
        Check
      </Button>
      <small id={note} class={job.error.value ? "field-problem" : "muted"} aria-live="polite">
        {job.error.value ?? (waiting ? "Waiting for Python to start…" : HINTS[answer.unit])}
      </small>
    </form>
  );
}
