import { useState } from "preact/hooks";
import { columns, label } from "../../state/document";
import { reading } from "../../state/files";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { Note } from "../../ui/Note";

const ReadingDialog = lazy(async () => (await import("./ReadingDialog")).ReadingDialog);

/** A line on how the file was read, which opens on the guesses. */
export function Reading() {
  const [checking, setChecking] = useState(false);
  if (!reading.value) return null;
  const { summary, guesses, notes, warnings } = reading.value.opened;
  const separator = guesses.separators.find(({ value }) => value === guesses.separator)?.name;
  const facts = [
    guesses.sheet !== null && `Sheet: ${guesses.sheet}`,
    separator && `Separator: ${separator.toLowerCase()}`,
    guesses.header !== null && `Header: ${guesses.header ? "first row" : "none"}`,
    `Label: ${columns.value[label.value]?.name}`,
  ];
  const remarks = [...warnings, ...notes];
  return (
    <div class="reading">
      <Note level={warnings.length ? "warning" : "good"}>
        <span>
          <b>{summary}</b> {facts.filter(Boolean).join(". ")}. {remarks[0]}{" "}
          {remarks.length > 1 && `(And ${remarks.length - 1} more.)`}
        </span>
        <Button label="Change how it was read" onClick={() => setChecking(true)}>
          Change
        </Button>
      </Note>
      {checking && <ReadingDialog reading={reading.value} onClose={() => setChecking(false)} />}
    </div>
  );
}
