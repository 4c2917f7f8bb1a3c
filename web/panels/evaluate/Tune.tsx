import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../charts/Blocks";
import type { Block, Document, Proposal } from "../../engine/api";
import { doc, edit, project, undo } from "../../state/document";
import { createJob } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { announce, toast } from "../../ui/messages";
import { Note } from "../../ui/Note";
import { ProgressBar } from "../../ui/ProgressBar";
import { modelParts } from "./background";

const job = createJob("tune.run");

/** A result that was not applied, with the document that it was found for. */
const offer = signal<{ proposal: Proposal; start: Document } | null>(null);
/** The document that tuning made, for as long as it can be taken straight back. */
const applied = signal<Document | null>(null);
const fresh = computed(() => applied.value === doc.value);
const justTuned = computed(() => !!applied.value && applied.value.tuning === doc.value.tuning);

const tuning = computed(() => job.progress.value !== undefined);

effect(() => {
  project.value;
  job.cancel();
  offer.value = null;
});

async function tune() {
  const start = doc.peek();
  offer.value = null;
  const proposal = await job.run({}, { lane: "background" });
  if (!proposal) return;
  const before = modelParts(start);
  if (modelParts(doc.peek()).every((part, i) => part === before[i])) return apply(proposal);
  offer.value = { proposal, start };
  toast("Tuning has finished. It is not applied, as you made changes meanwhile: see the Evaluate tab.");
}

function apply({ columns, tuning }: Proposal) {
  edit((document) => ({ ...document, columns, settings: tuning.after, tuning }));
  applied.value = doc.peek();
  offer.value = null;
  announce(`Tuned. ${tuning.choices.join(" ")}`);
}

export function TuneButton({ unable }: { unable: string }) {
  return (
    <div class="tune-start">
      <small id="tune-note" class="muted">
        {unable || "Tries other settings, and keeps the best."}
      </small>
      <Button
        id="tune"
        look="primary"
        aria-describedby="tune-note"
        aria-disabled={!!unable || tuning.value}
        onClick={() => unable || tuning.peek() || tune()}
      >
        Tune
      </Button>
    </div>
  );
}

/** The search under way, or a result that waits for the user's word. */
export function TuneStatus() {
  const progress = job.progress.value;
  const waiting = offer.value;
  const cancel = () => {
    job.cancel();
    document.getElementById("tune")?.focus();
  };
  if (progress) {
    return (
      <div class="tuning">
        <ProgressBar {...progress} onCancel={cancel} />
      </div>
    );
  }
  if (job.error.value) return <Note level="error">{job.error.value}</Note>;
  if (!waiting) return null;
  const { columns, label } = doc.value;
  const fits = columns === waiting.start.columns && label === waiting.start.label;
  return (
    <div class="tuning stack">
      <Note level="warning">
        The rows or settings changed while it was tuning, so nothing has been applied.
        {!fits && " The columns are no longer the same: tune again."}
      </Note>
      <Blocks blocks={waiting.proposal.account} />
      <div class="actions">
        {fits && <Button onClick={() => apply(waiting.proposal)}>Apply it anyway</Button>}
        <Button
          onClick={() => {
            offer.value = null;
          }}
        >
          Discard it
        </Button>
      </div>
    </div>
  );
}

/** What the last tuning did: open when it has just been done. */
export function TuneAccount({ blocks }: { blocks: Block[] }) {
  const details = useRef<HTMLDetailsElement>(null);
  const open = justTuned.value;
  useLayoutEffect(() => void details.current?.toggleAttribute("open", open), [open, blocks.length]);
  if (!blocks.length || tuning.value || offer.value) return null;
  return (
    <details ref={details} class="block-fold tuning">
      <summary>What tuning did</summary>
      <Blocks blocks={blocks} />
      {fresh.value && (
        <Button icon="undo" onClick={undo}>
          Take the tuning back
        </Button>
      )}
    </details>
  );
}
