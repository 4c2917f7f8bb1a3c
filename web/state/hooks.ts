/** How a component asks Python. What these return holds signals: read `.value` to be redrawn when it changes. */

import { batch, type ReadonlySignal, signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Api, Progress } from "../engine/api";
import { type CallOptions, engine } from "../engine/client";
import { answered } from "./answers";
import { doc } from "./document";
import { followReply, messageOf, type Op, type Reply, type ReplyOptions } from "./reply";

/** A reply that follows the document and `args` (null: do not ask). It gives way to the posterior. */
export function useReply<O extends Op>(
  op: O,
  args: Api[O]["args"] | null,
  options: ReplyOptions<Api[O]["result"]> = {},
): Reply<Api[O]["result"]> {
  const latest = useSignal(args);
  useLayoutEffect(() => {
    latest.value = args;
  }, [JSON.stringify(args)]);
  const reply = useMemo(() => followReply(op, () => latest.value, { when: answered, ...options }), [op]);
  useLayoutEffect(() => reply.stop, [reply]);
  return reply;
}

export interface Job<O extends Op> {
  /** Run on the current document, in place of any run under way. Gives undefined if it fails or is cancelled. */
  run(
    args: Api[O]["args"],
    options?: Pick<CallOptions, "lane" | "files" | "attachments" | "document">,
  ): Promise<Api[O]["result"] | undefined>;
  cancel(): void;
  /** Defined exactly while it runs. */
  progress: ReadonlySignal<Progress | undefined>;
  error: ReadonlySignal<string | undefined>;
}

/** Work that runs when asked to. Made outside a component, it carries on while its tab is closed. */
export function createJob<O extends Op>(op: O): Job<O> {
  const progress = signal<Progress | undefined>(undefined);
  const error = signal<string | undefined>(undefined);
  let latest: AbortController | undefined;
  return {
    progress,
    error,
    cancel: () => latest?.abort(),
    async run(args, options) {
      latest?.abort();
      const abort = new AbortController();
      latest = abort;
      const onProgress = (step: Progress) => {
        progress.value = step;
      };
      batch(() => {
        error.value = undefined;
        onProgress({ fraction: 0, text: "Starting" });
      });
      try {
        return await engine.call(op, args, {
          document: doc.peek(),
          ...options,
          signal: abort.signal,
          onProgress,
        });
      } catch (failure) {
        if (!abort.signal.aborted) error.value = messageOf(failure);
        return undefined;
      } finally {
        if (latest === abort) progress.value = undefined;
      }
    },
  };
}

/** A job that is cancelled when its component goes. */
export function useJob<O extends Op>(op: O): Job<O> {
  const job = useMemo(() => createJob(op), [op]);
  useLayoutEffect(() => job.cancel, [job]);
  return job;
}
