import { Button } from "./Button";

interface Props {
  text: string;
  /** From 0 to 1; left out where it is not known. */
  fraction?: number | undefined;
  onCancel?: (() => void) | undefined;
}

export function ProgressBar({ text, fraction, onCancel }: Props) {
  return (
    <div class="progress">
      <span dir="auto">{text}</span>
      <div
        class={`progress-track ${fraction === undefined ? "unknown" : ""}`}
        role="progressbar"
        aria-label={text}
        aria-valuenow={fraction === undefined ? undefined : Math.round(100 * fraction)}
      >
        <div style={{ width: `${100 * (fraction ?? 0.3)}%` }} />
      </div>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}
