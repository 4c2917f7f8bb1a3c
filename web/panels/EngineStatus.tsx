import { useLayoutEffect } from "preact/hooks";
import { engine } from "../engine/client";
import { arriving, engineState } from "../state/answers";
import { Button } from "../ui/Button";
import { Note } from "../ui/Note";
import { ProgressBar } from "../ui/ProgressBar";

/** Keeps `<html data-engine>`. As a component it is drawn with the panels, so "ready" never comes before them. */
export function EngineAttribute() {
  const state = engineState.value;
  useLayoutEffect(() => {
    document.documentElement.dataset.engine = state;
  }, [state]);
  return null;
}

/** Python starting or failing to, and a file on its way in. */
export function EngineStatus() {
  const status = engine.status.value;
  if (status.state === "failed") {
    return (
      <Note level="error">
        <span>
          <b>Python is not running.</b> {status.message}
        </span>
        <Button look="primary" onClick={engine.retry}>
          Try again
        </Button>
      </Note>
    );
  }
  if (status.state === "loading") {
    const { loaded, total } = status;
    const fetching = loaded < total;
    return (
      <div class="activity">
        <ProgressBar
          text={
            fetching ? `Fetching Python: ${megabytes(loaded)} of ${megabytes(total)} MB` : "Starting Python"
          }
          fraction={fetching ? loaded / total : undefined}
          onCancel={arriving.value?.cancel}
        />
      </div>
    );
  }
  if (!arriving.value) return null;
  const { text, fraction, cancel } = arriving.value;
  return (
    <div class="activity delayed">
      <ProgressBar text={text} fraction={fraction} onCancel={cancel} />
    </div>
  );
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}
