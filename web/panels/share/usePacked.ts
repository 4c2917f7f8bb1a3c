import { useEffect, useState } from "preact/hooks";
import type { Document } from "../../engine/api";
import { type Packed, pack } from "../../state/persistence/link";
import { messageOf } from "../../state/reply";

interface Packing {
  /** Null if the document is too large for a link; undefined until that is known. */
  packed?: Packed | null;
  error?: string;
}

/** What a link would hold of a document, worked out once it has stayed the same for `pause` milliseconds. */
export function usePacked(document: Document, pause = 0): Packing {
  const [outcome, setOutcome] = useState<Packing & { of?: Document }>({});
  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(async () => {
      const found = await pack(document, abort.signal).then(
        (packed) => ({ packed }),
        (error) => ({ error: messageOf(error) }),
      );
      if (!abort.signal.aborted) setOutcome({ ...found, of: document });
    }, pause);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [document]);
  return outcome.of === document ? outcome : {};
}
