import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { description } from "../../state/answers";
import { settings } from "../../state/document";
import { hidden } from "../../state/layout";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { Alpha } from "./Alpha";
import { Setting } from "./Setting";

const MoreSettings = lazy(async () => (await import("./MoreSettings")).MoreSettings);
const PriorEditor = lazy(async () => (await import("./PriorEditor")).PriorEditor);

export function Controls() {
  const [more, setMore] = useState(false);
  const customPrior = useComputed(() => settings.value.prior === "custom").value;
  const { controls = [], uses_alpha = true } = description.result.value ?? {};
  return (
    <section class="controls" aria-label="Settings">
      {uses_alpha && !hidden.value.has("alpha") && <Alpha />}
      {!hidden.value.has("settings") && (
        <>
          <div class="settings">
            {controls.map(
              (control) => !control.group && <Setting key={control.key} control={control} brief />,
            )}
            <Button look="quiet" aria-haspopup="dialog" aria-expanded={more} onClick={() => setMore(!more)}>
              More…
            </Button>
          </div>
          {customPrior && <PriorEditor />}
          {more && <MoreSettings onClose={() => setMore(false)} />}
        </>
      )}
    </section>
  );
}
