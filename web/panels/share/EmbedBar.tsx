import { doc, edit, project } from "../../state/document";
import { hidden, tab } from "../../state/layout";
import { address } from "../../state/persistence/link";
import { fragment } from "../../state/persistence/place";
import { Button } from "../../ui/Button";
import { downloadProject } from "../persistence/download";
import { usePacked } from "./usePacked";
import "./share.css";

const PAUSE_MS = 150;

/** An embed saves nothing, so it offers the way to the full page, with the reader's changes. */
export function EmbedBar() {
  const { opened } = project.value;
  const { packed, error } = usePacked(doc.value, PAUSE_MS);
  const changed = doc.value !== opened;
  const href = packed ? address(packed, { tab: tab.value }) : changed ? undefined : ownAddress();
  return (
    <div class="embed-bar">
      {hidden.value.has("header") && <h1>Clear Bayes</h1>}
      <span class="muted">Changes here are not saved.</span>
      <Button look="quiet" aria-disabled={!changed} onClick={() => edit(() => opened)}>
        Start again
      </Button>
      {changed && (packed === null || error) ? (
        <Button onClick={() => downloadProject(doc.peek())}>Download the project</Button>
      ) : (
        <a class="button" href={href} target="_blank" rel="noopener">
          Open in the full page
        </a>
      )}
    </div>
  );
}

function ownAddress(): string {
  const parts = fragment();
  parts.delete("embed");
  parts.delete("hide");
  return `${location.pathname}#${parts}`;
}
