import { DEFAULT_SETTINGS } from "../../engine/api";
import { description } from "../../state/answers";
import { editSettings } from "../../state/document";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { PresetControl } from "../conventions/PresetControl";
import { Setting } from "./Setting";

/** A drawer, not a modal dialog, so that the posterior can be watched as a setting changes. */
export function MoreSettings({ onClose }: { onClose: () => void }) {
  const controls = description.result.value?.controls.filter(({ group }) => group) ?? [];
  const groups = [...new Set(controls.map(({ group }) => group))];
  return (
    <Dialog title="More settings" aside onClose={onClose}>
      <div class="stack">
        <PresetControl />
        {groups.map((group) => (
          <fieldset key={group} class="stack">
            <legend>{group}</legend>
            {controls.map(
              (control) => control.group === group && <Setting key={control.key} control={control} />,
            )}
          </fieldset>
        ))}
        <div class="actions">
          <Button onClick={() => editSettings(DEFAULT_SETTINGS)}>Reset every setting</Button>
        </div>
      </div>
    </Dialog>
  );
}
