import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { openText } from "./open";

const MOST_SHOWN = 50_000; // characters; a text box takes seconds to lay out much more

export function PasteDialog({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");

  function use(table: string) {
    onClose();
    openText(table);
  }

  return (
    <Dialog title="Paste a table" asking onClose={onClose}>
      <div class="stack">
        <Field
          label="Rows"
          help="Copy cells from a spreadsheet, or type a row on each line with commas between cells."
        >
          {(attributes) => (
            <textarea
              {...attributes}
              rows={9}
              wrap="off"
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
              onPaste={(event) => {
                const pasted = event.clipboardData?.getData("text/plain") ?? "";
                if (text || pasted.length <= MOST_SHOWN) return;
                event.preventDefault();
                use(pasted);
              }}
            />
          )}
        </Field>
        <div class="actions">
          <Button look="primary" disabled={!text.trim()} onClick={() => use(text)}>
            Open the table
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </div>
    </Dialog>
  );
}
