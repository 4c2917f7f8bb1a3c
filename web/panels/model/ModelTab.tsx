import { useState } from "preact/hooks";
import { Blocks } from "../../charts/Blocks";
import type { Option } from "../../engine/api";
import { columns, label, project } from "../../state/document";
import { useReply } from "../../state/hooks";
import { Select } from "../../ui/Field";
import { ReplyView } from "../ReplyView";

type Position = number | null;

const LIKELIEST = { value: null, text: "The query’s likeliest" };

/** The pickers hold positions, which mean nothing in another table. */
export function ModelTab() {
  return <ModelView key={`${project.value.id} ${columns.value.length} ${label.value}`} />;
}

function ModelView() {
  const [column, setColumn] = useState<Position>(null);
  const [class_index, setTone] = useState<Position>(null);
  const reply = useReply("model.view", { column, class_index });
  const { columns = [], classes = [] } = reply.result.value ?? {};
  return (
    <>
      <div class="toolbar">
        {columns.length > 0 && (
          <Picker label="Column" value={column} options={positions(columns)} onChange={setColumn} />
        )}
        {classes.length > 0 && (
          <Picker
            label="Class"
            value={class_index}
            options={[LIKELIEST, ...positions(classes)]}
            onChange={setTone}
          />
        )}
      </div>
      <ReplyView reply={reply}>{({ blocks }) => <Blocks blocks={blocks} />}</ReplyView>
    </>
  );
}

function positions(options: Option[]) {
  return options.map(({ value, text }) => ({ value: Number(value), text }));
}

interface PickerProps {
  label: string;
  value: Position;
  options: { value: Position; text: string }[];
  onChange: (value: Position) => void;
}

/** Python takes a position that is not on offer as the first that is, and so does this. */
function Picker({ value, options, ...select }: PickerProps) {
  const chosen = options.find((option) => option.value === value) ?? options[0];
  return <Select {...select} value={chosen.value} options={options} />;
}
