/** Beside the workbench the panel is narrow, so a step's charts go on a board above the workbench instead. */

import { signal } from "@preact/signals";
import { Blocks } from "../../charts/Blocks";
import type { Block } from "../../engine/api";

const wide = matchMedia("(width >= 68rem)"); // as in lessons.css

export const beside = signal(wide.matches);
wide.addEventListener("change", () => {
  beside.value = wide.matches;
});

export function onBoard({ type }: Block): boolean {
  return beside.value && (type === "icons" || type === "plot");
}

export function PanelBlocks({ blocks }: { blocks: Block[] }) {
  return <Blocks blocks={blocks.filter((block) => !onBoard(block))} level={4} />;
}

export function Board({ blocks }: { blocks: Block[] }) {
  const charts = blocks.filter(onBoard);
  if (!charts.length) return null;
  return (
    <section class={`card lesson-board ${charts[0]?.type}`} aria-label="The lesson’s picture">
      <Blocks blocks={charts} />
    </section>
  );
}
