import { useMemo, useRef } from "preact/hooks";
import { Axes, FOOT, fitFrame } from "../../charts/Axes";
import { Canvas } from "../../charts/Figure";
import { legend } from "../../charts/Legend";
import { LINE, TEXT } from "../../charts/text";
import type { Plane } from "../../engine/api";
import { endStep } from "../../state/document";
import { brush, choose, chosen } from "./choices";
import { Handles } from "./Handles";
import { type Mover, type Place, placeOf, type Target } from "./mover";
import { Model, Names, Points, toPixels } from "./Picture";

const REACH = { mouse: 9, touch: 22 }; // how near a press must be to a point to take hold of it, in pixels
const RING = 5; // the query is that much larger than a point
const SLACK = 4; // a press that wanders no further is a click

interface Press {
  pointer: number;
  start: Place;
  target: Target | undefined;
  dragged: boolean;
}

/** The picture, and what a mouse, pen or finger does to it. */
export function Surface({ plane, width, mover }: { plane: Plane; width: number; mover: Mover }) {
  const press = useRef<Press | null>(null);
  const strip = Math.round(Math.min(width * 0.09, 4 * TEXT));
  const height = Math.round(Math.min(Math.max(width * 0.55, 19 * TEXT), 29 * TEXT));
  const frame = fitFrame(plane.x.axis, plane.y.axis, width - strip - 7, height, () => LINE + strip + 10);
  const keys = plane.classes.map(({ name }, class_index) => ({ name, class_index, shape: class_index }));
  const below = legend(keys, frame.bottom + FOOT, width);
  const selected = chosen.value.row ?? undefined;

  function pixel(event: PointerEvent): Place {
    const box = (event.currentTarget as Element).closest("svg")?.getBoundingClientRect() as DOMRect;
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function place([x, y]: Place): Place {
    return [(x - frame.left) / (frame.right - frame.left), (frame.bottom - y) / (frame.bottom - frame.top)];
  }

  function targetAt([x, y]: Place, reach: number): Target | undefined {
    const away = (at: Place) => {
      const [px, py] = toPixels(frame, at);
      return Math.hypot(px - x, py - y);
    };
    // The query is drawn on top, so anywhere inside its ring is the query.
    let least = away(placeOf(plane, "query", mover.moving.peek()) as Place) - 2 * RING;
    let target: Target | undefined = least < reach - RING ? "query" : undefined;
    least = target ? least : reach;
    plane.points.row.forEach((row, i) => {
      const distance = away([plane.points.x[i], plane.points.y[i]]);
      if (distance < least) [target, least] = [row, distance];
    });
    return target;
  }

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    const surface = event.currentTarget as SVGGElement;
    const start = pixel(event);
    const target = targetAt(start, event.pointerType === "touch" ? REACH.touch : REACH.mouse);
    press.current = { pointer: event.pointerId, start, target, dragged: false };
    surface.setPointerCapture(event.pointerId);
    if (target === undefined) return;
    if (target !== "query") choose({ row: target });
    focus(surface, target);
  }

  function onPointerMove(event: PointerEvent) {
    const at = pixel(event);
    const held = press.current;
    if (held?.pointer !== event.pointerId) {
      (event.currentTarget as SVGGElement).style.cursor =
        targetAt(at, REACH.mouse) === undefined ? "" : "grab";
      return;
    }
    held.dragged ||= Math.hypot(at[0] - held.start[0], at[1] - held.start[1]) > SLACK;
    if (held.dragged && held.target !== undefined) mover.move(held.target, place(at));
  }

  function onPointerEnd(event: PointerEvent) {
    const held = press.current;
    if (held?.pointer !== event.pointerId) return;
    press.current = null;
    if (event.type === "pointerup" && held.target === undefined && !held.dragged) {
      const name = brush.peek();
      if (name === null) mover.move("query", place(held.start));
      else mover.add(name, place(held.start));
      focus(event.currentTarget as SVGGElement, name === null ? "query" : 0);
    }
    mover.flush();
    endStep();
  }

  // Only the handles are redrawn between Python's replies.
  const model = useMemo(
    () => (
      <>
        <Axes frame={frame} x={plane.x.axis} y={plane.y.axis} width={width} />
        <Model plane={plane} frame={frame} strip={strip} />
        <Names plane={plane} frame={frame} />
      </>
    ),
    [plane, width],
  );

  return (
    <Canvas
      name={plane.title}
      width={width}
      height={Math.ceil(frame.bottom + FOOT + below.height)}
      interactive
    >
      {model}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the handles inside do all of this by keyboard */}
      <g
        class="playground-surface"
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        onMouseDown={(event) => event.preventDefault()}
        // A finger on a point drags it; anywhere else it scrolls the page.
        onTouchStart={(event) => press.current?.target !== undefined && event.preventDefault()}
      >
        <rect
          class="chart-control"
          x={frame.left}
          y={frame.top}
          width={frame.right - frame.left}
          height={height}
          fill="transparent"
        />
        <Points plane={plane} frame={frame} without={selected} />
        <Handles plane={plane} frame={frame} mover={mover} />
      </g>
      {below.drawn}
    </Canvas>
  );
}

function focus(surface: SVGGElement, target: Target): void {
  const handle = surface.querySelector<SVGGElement>(
    `[data-target=${target === "query" ? "query" : "point"}]`,
  );
  handle?.focus({ preventScroll: true });
}
