import { useEffect, useRef, useState } from "preact/hooks";
import type { Share } from "../../engine/api";
import { answer, engineState, running } from "../../state/answers";
import { Button } from "../../ui/Button";
import { Line } from "../../ui/Line";
import { announce } from "../../ui/messages";
import { Note } from "../../ui/Note";
import { narrow } from "../../ui/narrow";
import { whole } from "../../ui/numerals";
import { toneClass } from "../../ui/tone";
import { Notices } from "../Notices";
import { Glance } from "./Glance";

const IN_CLASS_ORDER = 8; // beyond this, Python sends the likeliest first
const LIKELIEST = 5;
const AT_ONCE = 200; // bars added at a time as the list is scrolled; a thousand would stall the page

export function Posterior() {
  const [limit, setLimit] = useState(LIKELIEST);
  const all = limit > LIKELIEST;
  const verdict = useRef<HTMLParagraphElement>(null);
  const bars = useRef<HTMLDivElement>(null);
  const first = useRef(true);
  const stale = answer.stale.value;
  // With Python running, the next answer is moments away. Without it, the old one must not pass for it.
  const waiting = stale && !running.value;
  const result = answer.result.value;
  const error = answer.error.value;
  const shares = result?.shares ?? [];
  const many = shares.length > IN_CLASS_ORDER;
  const top = shares.find((share) => share.winner);

  useEffect(() => {
    if (!first.current && result)
      announce(`${verdict.current?.textContent} ${top ? `${top.name}: ${top.text}` : ""}`);
    first.current = false;
  }, [JSON.stringify([result?.verdict, top])]);

  return (
    <section class="posterior" aria-labelledby="posterior-title" aria-busy={stale}>
      <div class="card-head">
        <h2 id="posterior-title">Posterior</h2>
        {many && (
          <Button look="quiet" aria-expanded={all} onClick={() => setLimit(all ? LIKELIEST : AT_ONCE)}>
            {all ? `Show the likeliest ${LIKELIEST}` : `Show all ${whole(shares.length)} classes`}
          </Button>
        )}
      </div>
      <div class="fades" data-faded={answer.slow.value && !waiting && result !== undefined}>
        <div
          ref={bars}
          class={`shares ${shares.length > 3 ? "many" : ""} ${many && all ? "all" : ""}`}
          tabIndex={many && all ? 0 : undefined}
          onScroll={({ currentTarget: list }) => {
            const nearEnd = list.scrollTop + 3 * list.clientHeight > list.scrollHeight;
            if (all && nearEnd && limit < shares.length) setLimit(limit + AT_ONCE);
          }}
        >
          {(many ? shares.slice(0, limit) : shares).map((share, i) => (
            <ShareBar key={i} share={share} known={!waiting} />
          ))}
        </div>
        <p ref={verdict} class="verdict">
          {waiting || !result ? (
            <span class="muted">{!error && whyWaiting()}</span>
          ) : (
            <Line line={result.verdict} />
          )}
        </p>
        {error && <Note level="warning">{error}</Note>}
        {!waiting && <Notices notices={result?.notices} />}
      </div>
      {narrow.value && top && !waiting && !answer.slow.value && <Glance share={top} bars={bars} />}
    </section>
  );
}

function whyWaiting(): string {
  if (running.value) return "Counting the rows…";
  return engineState.value === "failed"
    ? "Your changes are kept, but there is no answer without Python."
    : "Your changes are kept, and will be answered as soon as Python has started.";
}

function ShareBar({
  share: { name, class_index, probability, text, winner },
  known,
}: {
  share: Share;
  known: boolean;
}) {
  const meter = {
    role: "meter",
    "aria-label": name,
    "aria-valuemin": 0,
    "aria-valuemax": 1,
    "aria-valuenow": probability,
    "aria-valuetext": text,
  } as const;
  return (
    <div class={`share ${toneClass(class_index)} ${known && winner ? "winner" : ""}`}>
      <span class="share-name" dir="auto" title={name}>
        <span>{name}</span>
      </span>
      <div class="share-track" {...(known && meter)}>
        <div style={{ transform: `scaleX(${known ? probability : 0})` }} />
      </div>
      <span class="share-figure">{known ? text : "…"}</span>
    </div>
  );
}
