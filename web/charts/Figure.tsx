import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Grid } from "../engine/api";
import { Fold } from "./Fold";
import { GridView } from "./Grid";
import { SaveButton } from "./SaveButton";
import { TEXT } from "./text";
import "./figure.css";

interface Props {
  title: string;
  /** None where a table beside the chart has them. */
  numbers: Grid[];
  /** Draws one `<Canvas>` of this width, in pixels. */
  children: (width: number) => ComponentChildren;
}

/** What every chart has: a title, the width that it is given, its numbers as text, and a way to save it. */
export function Figure({ title, numbers, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const box = ref.current as HTMLDivElement;
    const measure = () => setWidth(box.clientWidth);
    // Redrawing changes the height, which an observer must not do while it is being told of a change.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <figure class="figure">
      <figcaption>{title}</figcaption>
      <div ref={ref} class="figure-drawing">
        {width > 0 && children(width)}
      </div>
      <div class="figure-tools">
        {numbers.length > 0 && (
          <Fold title="Show the numbers">
            {numbers.map((grid) => (
              <GridView grid={grid} />
            ))}
          </Fold>
        )}
        <SaveButton title={title} holder={ref} />
      </div>
    </figure>
  );
}

interface CanvasProps {
  name: string;
  width: number;
  height: number;
  /** Whether it holds controls, which a picture would hide from screen readers. */
  interactive?: boolean;
  children: ComponentChildren;
}

export function Canvas({ name, width, height, interactive, children }: CanvasProps) {
  return (
    <svg
      class="chart"
      role={interactive ? "group" : "img"}
      aria-label={name}
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-size={TEXT}
    >
      {children}
    </svg>
  );
}

/** A grid of plain text: a name, then numbers, in each row. */
export function textGrid(title: string, head: string[], rows: string[][]): Grid {
  return {
    type: "grid",
    title,
    head: head.map((text) => [text]),
    align: head.map((_, column) => (column === 0 ? "start" : "end")),
    rows: rows.map((row) => row.map((text) => ({ line: [text] }))),
  };
}
