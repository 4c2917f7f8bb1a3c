import { CopyButton } from "../../charts/CopyButton";
import { Field } from "../../ui/Field";

export function Copyable({ label, action, text }: { label: string; action: string; text: string }) {
  return (
    <div class="copyable">
      <Field label={label}>
        {(attributes) => (
          <textarea
            {...attributes}
            readOnly
            rows={3}
            value={text}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
      </Field>
      <CopyButton name={action} text={async () => text} />
    </div>
  );
}
