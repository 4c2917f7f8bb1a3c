import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { running } from "../state/answers";
import { CANCELLED, type Reply } from "../state/reply";
import { Button } from "../ui/Button";
import { Note } from "../ui/Note";
import { ProgressBar } from "../ui/ProgressBar";

/** A reply's result with its progress or error. A result that is out of date fades, if it stays for long. */
export function ReplyView<Result>({
  reply,
  children,
}: {
  reply: Reply<Result>;
  children: (result: Result) => ComponentChildren;
}) {
  const result = reply.result.value;
  const error = reply.error.value;
  const element = useRef<HTMLDivElement>(null);
  // Set directly, so that going out of date does not redraw the result.
  useLayoutEffect(() => reply.pending.subscribe(() => mark()), [reply]);
  useLayoutEffect(mark);
  function mark() {
    element.current?.setAttribute("aria-busy", String(reply.pending.peek() && reply.stale.peek()));
  }
  return (
    <div class="reply">
      <Waiting reply={reply} />
      {error && (
        <Note level={error === CANCELLED ? "info" : "warning"}>
          <span dir="auto">{error}</span>
          <Button onClick={reply.retry}>Try again</Button>
        </Note>
      )}
      <div ref={element} class="fades" data-faded={reply.slow.value}>
        {result !== undefined && children(result)}
      </div>
    </div>
  );
}

function Waiting({ reply }: { reply: Reply<unknown> }) {
  if (!reply.slow.value) return null;
  const progress = reply.progress.value;
  return (
    <div class="reply-waiting">
      {progress ? (
        <ProgressBar {...progress} onCancel={reply.cancel} />
      ) : (
        <ProgressBar text={running.value ? "Working it out" : "Waiting for Python"} />
      )}
    </div>
  );
}
