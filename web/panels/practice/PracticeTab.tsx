import { useState } from "preact/hooks";
import { EXERCISE_KINDS, LAST_EXERCISE } from "../../engine/api";
import { useReply } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { lazy } from "../../ui/lazy";
import { NumberBox } from "../../ui/NumberBox";
import { ReplyView } from "../ReplyView";
import { ExerciseView } from "./ExerciseView";
import { choose, chosen } from "./state";
import "./practice.css";

const WorksheetDialog = lazy(async () => (await import("./WorksheetDialog")).WorksheetDialog);

export function PracticeTab() {
  const { kind, number } = chosen.value;
  const reply = useReply("practice.view", { kind, number }, { watch: () => [] });
  const [printing, setPrinting] = useState(false);
  const next = () => choose({ number: (number % LAST_EXERCISE) + 1 });
  return (
    <div class="practice">
      <div class="practice-tools">
        <Select
          label="Kind of exercise"
          value={kind}
          options={EXERCISE_KINDS}
          onChange={(kind) => choose({ kind })}
        />
        <NumberBox
          label="Number"
          value={number}
          min={1}
          max={LAST_EXERCISE}
          whole
          onChange={(number) => choose({ number })}
        />
        <Button onClick={next}>Another</Button>
        <Button look="quiet" aria-haspopup="dialog" onClick={() => setPrinting(true)}>
          Print worksheets…
        </Button>
      </div>
      <ReplyView reply={reply}>
        {(exercise) => <ExerciseView key={exercise.document.title} exercise={exercise} onNext={next} />}
      </ReplyView>
      {printing && <WorksheetDialog onClose={() => setPrinting(false)} />}
    </div>
  );
}
