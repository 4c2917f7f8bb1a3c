import { useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Grid, Span } from "../engine/api";
import { Line } from "../ui/Line";
import { toneClass } from "../ui/tone";
import { SaveButton } from "./SaveButton";
import { Scroller } from "./Scroller";
import "./figure.css";
import "./grid.css";

const MOST_TAB_STOPS = 8; // with more clickable cells, Tab visits one and the arrow keys reach the rest
const MOST_LEVEL_HEADS = 12; // a heat map with more columns stands its headings on end
const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

type Place = [row: number, column: number];

export function GridView({ grid }: { grid: Grid }) {
  const ref = useRef<HTMLDivElement>(null);
  const places = useMemo(() => clickablePlaces(grid), [grid]);
  const [visited, setVisited] = useState<Place>();
  const roving = places.length > MOST_TAB_STOPS;
  const stop = places.find(([r, c]) => r === visited?.[0] && c === visited[1]) ?? places[0];
  const heat = grid.rows.some((row) => row.some((cell) => cell.shade !== undefined));
  const shape = heat ? (grid.head.length > MOST_LEVEL_HEADS ? "grid-heat grid-dense" : "grid-heat") : "";

  function move(event: KeyboardEvent) {
    const step = STEPS[event.key];
    const from = placeOf(event.target);
    const to = step && from && nextPlace(places, from, step);
    if (!to) return;
    event.preventDefault();
    const body = (event.currentTarget as HTMLTableElement).tBodies[0];
    body?.rows[to[0]]?.cells[to[1]]?.querySelector<HTMLElement>("[tabindex]")?.focus();
  }

  return (
    <div ref={ref} class="grid-block">
      <Scroller name={grid.title} class="grid-scroller">
        <table
          class={`grid ${shape}`}
          aria-label={grid.title}
          onKeyDown={move}
          onFocusIn={(event) => roving && setVisited(placeOf(event.target))}
        >
          <thead>
            <tr>
              {grid.head.map((line, c) => {
                const Tag = line.some((span) => span !== "") ? "th" : "td";
                return (
                  <Tag scope={Tag === "th" ? "col" : undefined} class={`grid-${grid.align[c]}`}>
                    <span dir="auto">
                      <Line line={line} />
                    </span>
                  </Tag>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {grid.rows.map((cells, r) => (
              <Row
                cells={cells}
                align={grid.align}
                current={r === grid.current}
                stop={roving ? (stop?.[0] === r ? stop[1] : -1) : undefined}
              />
            ))}
          </tbody>
        </table>
      </Scroller>
      {heat && (
        <div class="figure-tools">
          <SaveButton title={grid.title} holder={ref} />
        </div>
      )}
      {roving && <p class="grid-keys">The arrow keys move between the cells that can be opened.</p>}
    </div>
  );
}

interface RowProps {
  cells: Cell[];
  align: Grid["align"];
  current: boolean;
  /** The one column that Tab stops at, if it does not stop at all of them. */
  stop: number | undefined;
}

function Row({ cells, align, current, stop }: RowProps) {
  return useMemo(
    () => (
      <tr aria-current={current || undefined}>
        {cells.map((cell, c) => {
          const Tag = c === 0 ? "th" : "td";
          const fill = cell.bar !== undefined ? "grid-bar" : cell.shade ? "grid-shade" : "";
          return (
            <Tag
              scope={c === 0 ? "row" : undefined}
              class={`grid-${align[c]} ${fill} ${toneClass(cell.class_index)}`}
              style={fill ? { "--amount": cell.bar ?? cell.shade } : undefined}
              dir={align[c] === "start" ? "auto" : undefined}
            >
              {cell.line.length > 0 && (
                <Line line={cell.line} tabIndex={stop === undefined || stop === c ? 0 : -1} />
              )}
            </Tag>
          );
        })}
      </tr>
    ),
    [cells, align, current, stop],
  );
}

function hasAction(span: Span): boolean {
  if (typeof span === "string") return false;
  return span.action !== undefined || ("children" in span && (span.children?.some(hasAction) ?? false));
}

function clickablePlaces(grid: Grid): Place[] {
  const places: Place[] = [];
  for (const [r, row] of grid.rows.entries()) {
    for (const [c, cell] of row.entries()) if (cell.line.some(hasAction)) places.push([r, c]);
  }
  return places;
}

function placeOf(target: EventTarget | null): Place | undefined {
  const cell = (target as Element).closest<HTMLTableCellElement>("tbody th, tbody td");
  return cell ? [(cell.parentElement as HTMLTableRowElement).sectionRowIndex, cell.cellIndex] : undefined;
}

/** Left and right go through every place in reading order; up and down, to the nearest in the next row. */
function nextPlace(places: Place[], [row, column]: Place, [down, across]: Place): Place | undefined {
  if (across) return places[places.findIndex(([r, c]) => r === row && c === column) + across];
  const ahead = places.filter(([r]) => (r - row) * down > 0);
  return ahead.sort((a, b) => (a[0] - b[0]) * down || Math.abs(a[1] - column) - Math.abs(b[1] - column))[0];
}
