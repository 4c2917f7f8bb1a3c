import { useState } from "preact/hooks";
import { Blocks } from "../../charts/Blocks";
import type { Option } from "../../engine/api";
import { columns, label, project } from "../../state/document";
import { useReply } from "../../state/hooks";
import { Select } from "../../ui/Field";
import { ReplyView } from "../ReplyView";

/** The pickers hold positions, which mean nothing in another table. */
export function ModelTab() {
  return <ModelView key={`${project.value.id} ${columns.value.length} ${label.value}`} />;
}

function ModelView() {
  const [column, setColumn] = useState<number | null>(null);
  const [tone, setTone] = useState<number | null>(null);
  const reply = useReply("model.view", { column, tone });
  const view = reply.result.value;
  return (
    <>
      <div class="toolbar">
        <Picker label="Column" value={column} options={view?.columns} onChange={setColumn} />
        <Picker label="Class" value={tone} options={view?.classes} onChange={setTone} />
      </div>
      <ReplyView reply={reply}>{({ blocks }) => <Blocks blocks={blocks} />}</ReplyView>
    </>
  );
}

interface PickerProps {
  label: string;
  value: number | null;
  options: Option[] | undefined;
  onChange: (value: number) => void;
}

function Picker({ label, value, options, onChange }: PickerProps) {
  const chosen = options?.find((option) => option.value === value) ?? options?.[0];
  if (!options || !chosen) return null;
  return (
    <Select
      label={label}
      value={chosen.value}
      options={options}
      onChange={(picked) => onChange(Number(picked))}
    />
  );
}
