import type { RefObject } from "preact";
import { reportMissingCode } from "../ui/lazy";

/** Saves the chart or heat map that is inside `holder`. */
export function SaveButton({ title, holder }: { title: string; holder: RefObject<HTMLElement | null> }) {
  const save = () =>
    import("./save").then(
      ({ saveSvg }) => holder.current && saveSvg(holder.current, title),
      reportMissingCode,
    );
  return (
    <button type="button" class="figure-save" title={`Save “${title}”`} onClick={save}>
      Save as SVG
    </button>
  );
}
