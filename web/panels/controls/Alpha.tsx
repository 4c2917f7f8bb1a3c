import { effect, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { answer, running } from "../../state/answers";
import { editSettings, settings } from "../../state/document";
import { NumberBox } from "../../ui/NumberBox";

const TICKS = [0, 0.01, 0.1, 1, 10, 100, 1000];
const STEPS = 20; // in a decade
const FIRST = 8; // the position of 0.001; everything left of it is 0
const LAST = FIRST + 6 * STEPS;

function alphaAt(position: number): number {
  return position < FIRST ? 0 : Number((10 ** ((position - FIRST) / STEPS - 3)).toPrecision(2));
}

function positionOf(alpha: number): number {
  return alpha === 0
    ? 0
    : Math.max(FIRST, Math.min(LAST, Math.round(FIRST + STEPS * (Math.log10(alpha) + 3))));
}

function setAlpha(alpha: number): void {
  if (alpha !== settings.peek().alpha) editSettings({ alpha }, { coalesce: "alpha" });
}

export function Alpha() {
  const alpha = useComputed(() => settings.value.alpha).value;
  // The thumb runs ahead, and the document follows as each answer arrives. Were every move an edit, a slow
  // machine would have each reply out of date before it came, and draw nothing until the drag ended.
  const ahead = useSignal<number | null>(null);
  function follow() {
    if (ahead.value === null || (running.value && answer.pending.value)) return;
    setAlpha(ahead.value);
    ahead.value = null;
  }
  useLayoutEffect(() => effect(follow), []); // useSignalEffect would wait for the next frame
  const shown = ahead.value ?? alpha;
  const position = positionOf(shown);

  return (
    <div class="alpha">
      <NumberBox
        label="Alpha"
        value={shown}
        onChange={(typed) => {
          ahead.value = null;
          setAlpha(typed);
        }}
      />
      <div class="alpha-slider">
        <input
          type="range"
          min={0}
          max={LAST}
          aria-label="Alpha slider"
          aria-valuetext={String(shown)}
          title="The count added to everything, so that what a class has never seen is not impossible"
          value={position}
          style={{ "--filled": position / LAST }}
          onInput={({ currentTarget }) => {
            ahead.value = alphaAt(currentTarget.valueAsNumber);
            currentTarget.valueAsNumber = positionOf(ahead.value ?? settings.peek().alpha);
          }}
          onKeyDown={(event) => {
            if (shown !== 0 || !["ArrowRight", "ArrowUp"].includes(event.key)) return;
            event.preventDefault();
            ahead.value = alphaAt(FIRST);
          }}
        />
        <div class="alpha-ticks" aria-hidden="true">
          {TICKS.map((tick) => (
            <span key={tick} style={{ left: `${(100 * positionOf(tick)) / LAST}%` }}>
              {tick}
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}
