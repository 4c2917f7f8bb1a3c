import type { RefObject } from "preact";
import { saveSvg } from "./save";

/** Saves the chart or heat map that is inside `holder`. */
export function SaveButton({ title, holder }: { title: string; holder: RefObject<HTMLElement | null> }) {
  const save = () => holder.current && saveSvg(holder.current, title);
  return (
    <button type="button" class="figure-save" title={`Save “${title}”`} onClick={save}>
      Save as SVG
    </button>
  );
}
