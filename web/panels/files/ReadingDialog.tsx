import type { Column } from "../../engine/api";
import { arriving, columnChoices } from "../../state/answers";
import { columns, label } from "../../state/document";
import type { Choices, Reading } from "../../state/files";
import { changeColumn, chooseLabel } from "../../state/table";
import { Dialog } from "../../ui/Dialog";
import { Select } from "../../ui/Field";
import { Note } from "../../ui/Note";
import { Shortlist } from "../../ui/Shortlist";
import { openTable } from "./open";

const HEADERS = [
  { value: true, text: "Column names" },
  { value: false, text: "Data, like the rest" },
];

interface Props {
  reading: Reading;
  warnings: string[];
  onClose: () => void;
}

export function ReadingDialog({ reading, warnings, onClose }: Props) {
  const { summary, guesses, notes } = reading.opened;
  const again = (change: Choices) => openTable(reading.source, { ...reading.choices, ...change });
  const placed = columns.value.map((column, at) => ({ ...column, at }));
  return (
    <Dialog title="How it was read" aside onClose={onClose}>
      <div class="stack">
        <p dir="auto">
          {reading.source.name}: {summary} {guesses.encoding && `The text is in ${guesses.encoding}.`}
        </p>
        {[...warnings, ...notes].map((text, i) => (
          <Note key={text} level={i < warnings.length ? "warning" : "info"}>
            {text}
          </Note>
        ))}
        <div class="stack fades" data-faded={arriving.value !== null}>
          {guesses.sheet !== null && (
            <Select
              label="Sheet"
              value={guesses.sheet}
              options={guesses.sheets.map((sheet) => ({ value: sheet, text: sheet }))}
              onChange={(sheet) => openTable(reading.source, { sheet })}
            />
          )}
          {guesses.separator !== null && (
            <Select
              label="Separator"
              value={guesses.separator}
              options={guesses.separators.map(({ value, name }) => ({ value, text: name }))}
              onChange={(separator) => again({ separator })}
            />
          )}
          {guesses.header !== null && (
            <Select
              label="The first row holds"
              help="Changing any of the above reads the file afresh. Undo brings back your edits."
              value={guesses.header}
              options={HEADERS}
              onChange={(header) => again({ header })}
            />
          )}
          <Select
            label="Label column"
            value={label.value}
            options={placed.map(({ name, at }) => ({ value: at, text: name }))}
            onChange={chooseLabel}
          />
          <fieldset class="stack">
            <legend>What each column holds</legend>
            <Shortlist
              items={placed.filter(({ at }) => at !== label.value)}
              nameOf={({ name }) => name}
              what="columns"
            >
              {({ name, kind, at }) => (
                <Select
                  key={at}
                  label={name}
                  value={kind}
                  options={columnChoices.value.kinds}
                  onChange={(chosen) => changeColumn(at, { kind: chosen as Column["kind"] })}
                />
              )}
            </Shortlist>
          </fieldset>
        </div>
      </div>
    </Dialog>
  );
}
