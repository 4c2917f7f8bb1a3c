import { useComputed } from "@preact/signals";
import { classes } from "../../state/answers";
import { editSettings, settings } from "../../state/document";
import { NumberBox } from "../../ui/NumberBox";
import { Shortlist } from "../../ui/Shortlist";
import { toneClass } from "../../ui/tone";

/** Weights start level. A class that arrives after they were set has their average, until it is given its own. */
export function PriorEditor() {
  const given = useComputed(() => settings.value.class_prior).value;
  const weights = new Map(given.length ? given : classes.value.map(({ name }) => [name, 1]));
  return (
    <fieldset class="prior">
      <legend>Prior weights, scaled to sum to 1</legend>
      <div class="prior-weights">
        <Shortlist items={classes.value} nameOf={({ name }) => name} what="classes">
          {({ name, class_index }) => (
            <div key={name} class={toneClass(class_index)}>
              <NumberBox
                label={`Weight of ${name}`}
                help={weights.has(name) ? undefined : "The others’ average"}
                value={weights.get(name) ?? null}
                onChange={(weight) =>
                  editSettings(
                    { class_prior: [...new Map(weights).set(name, weight)] },
                    { coalesce: `prior ${name}` },
                  )
                }
              />
            </div>
          )}
        </Shortlist>
      </div>
    </fieldset>
  );
}
