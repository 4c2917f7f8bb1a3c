/** What the playground is looking at. It outlasts a change of tab, and starts afresh with each project. */

import { effect, signal } from "@preact/signals";
import type { Plane, PlaneView } from "../../engine/api";
import { project } from "../../state/document";

const FRESH: PlaneView = { x: null, y: null, with_query: false, held: null, row: null };

export const chosen = signal(FRESH);

/** The class of point that a click adds, by name. With null, a click places the query. */
export const brush = signal<string | null>(null);

export function choose(change: Partial<PlaneView>): void {
  chosen.value = { ...chosen.peek(), ...change };
}

/** Stop the axes from following the points, so that the picture holds still while they are moved. */
export function holdAxes({ x, y }: Plane): void {
  const held: PlaneView["held"] = [
    [x.axis.low, x.axis.high],
    [y.axis.low, y.axis.high],
  ];
  if (String(held) !== String(chosen.peek().held)) choose({ held });
}

effect(() => {
  void project.value;
  chosen.value = FRESH;
  brush.value = null;
});
