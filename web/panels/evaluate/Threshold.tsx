import { NumberBox } from "../../ui/NumberBox";

interface Props {
  label: string;
  percent: number;
  onChange: (percent: number) => void;
}

/** A probability in per cent, to type or to drag. */
export function Threshold({ label, percent, onChange }: Props) {
  return (
    <div class="threshold">
      <NumberBox label={`${label} (%)`} value={percent} max={100} onChange={onChange} />
      <input
        type="range"
        min={0}
        max={100}
        aria-label={`${label} slider`}
        aria-valuetext={`${percent}%`}
        value={percent}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
