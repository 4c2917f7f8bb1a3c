import { useState } from "preact/hooks";
import type { Column } from "../../engine/api";
import { columnChoices } from "../../state/answers";
import { columns } from "../../state/document";
import { changeColumn, insertColumn, spareColumn } from "../../state/table";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Select, TextBox } from "../../ui/Field";

/** Names a new column, or renames the one at a position. */
export function ColumnDialog({ at, adding, onClose }: { at: number; adding: boolean; onClose: () => void }) {
  const [column, setColumn] = useState((!adding && columns.value[at]) || spareColumn(columns.value));
  const name = column.name.trim();
  const taken = columns.value.some((other, c) => other.name === name && (adding || c !== at));
  const problem = taken ? "Another column has this name." : name ? undefined : "Give the column a name.";

  function submit(event: Event) {
    event.preventDefault();
    if (problem) return;
    if (adding) insertColumn(at, { ...column, name });
    else changeColumn(at, { name });
    onClose();
  }

  return (
    <Dialog title={adding ? "Add a column" : "Rename the column"} asking onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <TextBox
          label="Name"
          value={column.name}
          problem={problem}
          onChange={(name) => setColumn({ ...column, name })}
        />
        {adding && (
          <Select
            label="It holds"
            value={column.kind}
            options={columnChoices.value.kinds}
            onChange={(kind) => setColumn({ ...column, kind: kind as Column["kind"] })}
          />
        )}
        <div class="actions">
          <Button look="primary" type="submit">
            {adding ? "Add" : "Rename"}
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}
