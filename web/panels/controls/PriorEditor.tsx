import { useComputed } from "@preact/signals";
import { classes } from "../../state/answers";
import { editSettings, settings } from "../../state/document";
import { NumberBox } from "../../ui/NumberBox";
import { Shortlist } from "../../ui/Shortlist";
import { toneClass } from "../../ui/tone";

const UNSET = 1; // the weight of a class that has not been given one

export function PriorEditor() {
  const weights = new Map(useComputed(() => settings.value.class_prior).value);

  function set(changed: string, weight: number) {
    const class_prior = classes.value.map<[string, number]>(({ name }) => [
      name,
      name === changed ? weight : (weights.get(name) ?? UNSET),
    ]);
    editSettings({ class_prior }, { coalesce: `prior ${changed}` });
  }

  return (
    <fieldset class="prior">
      <legend>Prior weights, scaled to sum to 1</legend>
      <div class="prior-weights">
        <Shortlist items={classes.value} nameOf={({ name }) => name} what="classes">
          {({ name, tone }) => (
            <div key={name} class={toneClass(tone)}>
              <NumberBox
                label={`Weight of ${name}`}
                value={weights.get(name) ?? UNSET}
                onChange={(weight) => set(name, weight)}
              />
            </div>
          )}
        </Shortlist>
      </div>
    </fieldset>
  );
}
