import { useState } from "preact/hooks";
import type { Column } from "../../engine/api";
import { columnChoices } from "../../state/answers";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Select, TextBox } from "../../ui/Field";

interface Props {
  onStart: (names: string[], kind: Column["kind"]) => void;
  onClose: () => void;
}

/** Names all the columns of a new table at once, as when copying one from a book. */
export function ColumnsDialog({ onStart, onClose }: Props) {
  const [text, setText] = useState("");
  const [kind, setKind] = useState<Column["kind"]>("category");
  const [tried, setTried] = useState(false);
  const names = text.split(/[,\t]/).flatMap((name) => name.trim() || []);
  const problem =
    names.length < 2
      ? "Name at least one column and the label, with commas between them."
      : new Set(names).size < names.length
        ? "Two columns have the same name."
        : undefined;

  function submit(event: Event) {
    event.preventDefault();
    setTried(true);
    if (problem) return;
    onClose();
    onStart(names, kind);
  }

  return (
    <Dialog title="Type in a book’s table" asking onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <TextBox
          label="Column names"
          help="With commas between them and the label last, such as: outlook, wind, play"
          value={text}
          problem={tried ? problem : undefined}
          onChange={setText}
        />
        <Select
          label="The columns before the label hold"
          help="If they differ, change any of them afterwards from its heading."
          value={kind}
          options={columnChoices.value.kinds.filter(({ value }) => value !== "ignore")}
          onChange={(chosen) => setKind(chosen as Column["kind"])}
        />
        <div class="actions">
          <Button look="primary" type="submit">
            Start the table
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}
