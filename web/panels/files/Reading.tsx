import { useState } from "preact/hooks";
import { columns, label } from "../../state/document";
import { reading } from "../../state/files";
import { useReply } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { Note } from "../../ui/Note";

const ReadingDialog = lazy(async () => (await import("./ReadingDialog")).ReadingDialog);

/** A line on how the file was read, which opens on the guesses. */
export function Reading() {
  const [checking, setChecking] = useState(false);
  const asRead = reading.value?.opened.setup;
  const changed = asRead && (asRead.label !== label.value || asRead.columns !== columns.value);
  const afresh = useReply("files.warnings", changed ? {} : null, { watch: (d) => [d.columns, d.label] });
  if (!reading.value) return null;
  const { summary, guesses, notes } = reading.value.opened;
  const warnings = changed ? (afresh.result.value ?? []) : reading.value.opened.warnings;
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
      {checking && (
        <ReadingDialog reading={reading.value} warnings={warnings} onClose={() => setChecking(false)} />
      )}
    </div>
  );
}
