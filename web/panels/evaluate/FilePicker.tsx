import type { Sheets } from "../../engine/api";
import type { Slot } from "../../state/attached";
import { messageOf } from "../../state/reply";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { toast } from "../../ui/messages";
import { pickFiles } from "../../ui/transfer";

interface Props {
  slot: Slot;
  /** The button's text. */
  prompt: string;
  sheets?: Sheets | null | undefined;
  primary?: boolean;
  /** What to do with the file, if not simply to put it in the slot. */
  open?: (file: File) => Promise<void>;
}

/** A button that attaches a file; then its name, its sheets and a way to put it away. */
export function FilePicker({ slot, prompt, sheets, primary, open }: Props) {
  const held = slot.current.value;

  async function choose() {
    const [file] = await pickFiles();
    try {
      if (file && open) await open(file);
      else if (file) slot.put(await slot.read(file));
    } catch (error) {
      toast(`Could not open “${file?.name}”. ${messageOf(error)}`, { level: "error" });
    }
  }

  return (
    <>
      <Button look={primary ? "primary" : undefined} icon="open" onClick={choose}>
        {prompt}
      </Button>
      {held && (
        <span class="attached">
          <bdi>{held.file.name}</bdi>
          <Button
            look="quiet"
            icon="close"
            label={`Put away ${held.file.name}`}
            onClick={() => slot.put(null)}
          />
        </span>
      )}
      {held && sheets && (
        <Select
          label="Sheet"
          value={held.file.sheet ?? sheets.read}
          options={sheets.names.map((sheet) => ({ value: sheet, text: sheet }))}
          onChange={(sheet) => slot.put({ ...held, file: { ...held.file, sheet } })}
        />
      )}
    </>
  );
}
