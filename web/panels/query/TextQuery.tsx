import { useComputed } from "@preact/signals";
import { useId } from "preact/hooks";
import { answer } from "../../state/answers";
import { columns, editQuery, query } from "../../state/document";
import { Line } from "../../ui/Line";

interface Props {
  /** Null for the words that are counted into count columns. */
  column: number | null;
  name: string;
  labelled: boolean;
}

export function TextQuery({ column, name, labelled }: Props) {
  const id = useId();
  const text = useComputed(() =>
    column === null ? query.value.words : (query.value.cells[column] ?? ""),
  ).value;
  return (
    <div class="text-query">
      <label for={id} class={labelled ? "" : "visually-hidden"} dir="auto">
        {name}
      </label>
      <div class="text-box">
        <textarea
          id={id}
          rows={1}
          dir="auto"
          spellcheck={false}
          autocapitalize="off"
          placeholder="Type or paste some text"
          value={text}
          onInput={({ currentTarget: { value } }) =>
            editQuery(
              column === null
                ? wordsInPlaceOfCounts(value)
                : { cells: query.value.cells.with(column, value) },
              {
                coalesce: id,
              },
            )
          }
        />
        <Tinted column={column} />
      </div>
    </div>
  );
}

/** Counts left in the fields would come back into force as soon as the words were deleted. */
function wordsInPlaceOfCounts(words: string) {
  return {
    words,
    cells: query.value.cells.map((cell, c) => (columns.value[c]?.kind === "count" ? "" : cell)),
  };
}

function Tinted({ column }: { column: number | null }) {
  const line = answer.result.value?.tinted.find((tinted) => tinted.column === column)?.line;
  const problem = answer.result.value?.problems.find((found) => found.column === column);
  return (
    <p class="tinted fades" dir="auto" aria-busy={answer.stale.value}>
      {problem ? (
        <span class="field-problem">{problem.text}</span>
      ) : line?.length ? (
        <Line line={line} />
      ) : (
        <span class="muted">Each word takes the colour of the class that it favours.</span>
      )}
    </p>
  );
}
