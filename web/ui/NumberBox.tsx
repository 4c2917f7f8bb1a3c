import { useState } from "preact/hooks";
import { Field, type Labelled } from "./Field";

interface Props extends Labelled {
  value: number | null;
  onChange: (value: number) => void;
  /** Makes the number optional: called when the box is emptied. */
  onClear?: (() => void) | undefined;
  min?: number;
  max?: number;
  whole?: boolean;
}

/** Passes on each valid number as it is typed. Anything else is explained, and dropped on leaving the box. */
export function NumberBox({ value, onChange, onClear, min = 0, max, whole, ...field }: Props) {
  // What was typed stands only while the value is the one that it led to, so undo shows through.
  const [draft, setDraft] = useState<{ text: string; value: number | null; problem?: string } | null>(null);
  const typed = draft?.value === value ? draft : null;

  function read({ value: text, valueAsNumber: number, validity }: HTMLInputElement) {
    if (text === "" && !validity.badInput && onClear) {
      setDraft({ text, value: null });
      onClear();
    } else if (text !== "" && validity.valid) {
      setDraft({ text, value: number });
      onChange(number);
    } else {
      const range = max === undefined ? `${min} or more` : `from ${min} to ${max}`;
      setDraft({ text, value, problem: `Type a ${whole ? "whole " : ""}number, ${range}.` });
    }
  }

  return (
    <Field {...field} problem={typed?.problem}>
      {(attributes) => (
        <input
          {...attributes}
          type="number"
          min={min}
          max={max}
          step={whole ? 1 : "any"}
          value={typed?.text ?? String(value ?? "")}
          onInput={(event) => read(event.currentTarget)}
          onBlur={() => setDraft(null)}
        />
      )}
    </Field>
  );
}
