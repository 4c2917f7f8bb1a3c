/** Where the table's rows and columns lie, and which of them are in view. Lengths are CSS pixels. */

import type { Column } from "../../engine/api";

/** Browsers cannot lay out an element much taller, so a longer table scrolls faster than its scroll bar. */
const TALLEST = 6_000_000;
const SPARE_ROWS = 6;
const SPARE_WIDTH = 200;
const SAMPLE_ROWS = 40;
const NARROWEST = 5.2; // rem

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
  rem: number;
}

export interface RowLayout {
  rowHeight: number;
  headHeight: number;
  /** Of the element that holds the rows. */
  height: number;
  /** Pixels of table for each pixel scrolled. */
  speed: number;
  /** How many rows fit. */
  page: number;
  shown: number[];
  topOf(row: number): number;
  /** The nearest scroll position that has a row in view. */
  scrollTo(row: number): number;
}

export function layOutRows(count: number, view: Viewport): RowLayout {
  const rowHeight = Math.round(2 * view.rem);
  const headHeight = Math.round(2.75 * view.rem);
  const room = view.height - headHeight;
  const full = count * rowHeight;
  const height = Math.min(full, TALLEST);
  const speed = full > height ? (full - room) / (height - room) : 1;
  const top = Math.max(0, Math.min(view.top, height - room));
  const offset = top * speed;
  const first = Math.max(0, Math.floor(offset / rowHeight) - SPARE_ROWS);
  const end = Math.min(count, Math.ceil((offset + room) / rowHeight) + SPARE_ROWS);
  return {
    rowHeight,
    headHeight,
    height,
    speed,
    page: Math.max(1, Math.floor(room / rowHeight)),
    shown: range(first, end),
    // A row that is kept for its focus, far out of view, must not stretch the scrolled area.
    topOf: (row) => Math.min(row * rowHeight - offset + top, height - rowHeight),
    scrollTo(row) {
      if (row * rowHeight < offset) return Math.floor((row * rowHeight) / speed);
      return Math.max(top, Math.ceil(((row + 1) * rowHeight - room) / speed));
    },
  };
}

/** Each column's width in rem, from its name and its first cells. */
export function naturalWidths(columns: Column[], rows: string[][], label: number): number[] {
  const sample = rows.slice(0, SAMPLE_ROWS);
  return columns.map(({ name, kind }, c) => {
    if (kind === "ignore" && c !== label) return NARROWEST;
    if (kind === "text" && c !== label) return columns.length > 2 ? 12 : 7;
    const longest = sample.reduce((most, row) => Math.max(most, row[c]?.length ?? 0), 0);
    const cells = 0.5 * longest + (c === label ? 2.4 : 1.2);
    return Math.min(13, Math.max(c === label ? 6.2 : NARROWEST, 0.52 * name.length + 2.1, cells));
  });
}

export interface ColumnLayout {
  /** The left edge of each column, then the right edge of the last. */
  edges: number[];
  width: number;
  /** The widths of the row numbers and of the row menus, which stay in view at either side. */
  gutter: number;
  margin: number;
  /** The column that stays in view while the others scroll, or -1. */
  pinned: number;
  shown: number[];
  scrollTo(column: number): number;
}

/** Spare room goes to the columns of text, or to all if there is none. */
export function layOutColumns(
  natural: number[],
  columns: Column[],
  label: number,
  count: number,
  view: Viewport,
): ColumnLayout {
  const gutter = Math.round(view.rem * (2 + 0.5 * String(count).length));
  const margin = Math.round(view.rem * 2);
  const widths = fitted(natural, label, (view.width - gutter - margin) / view.rem);
  const spare = view.width - gutter - margin - view.rem * widths.reduce((a, b) => a + b, 0);
  const texts = columns.map(({ kind }, c) => Number(kind === "text" && c !== label));
  const shares = texts.includes(1) ? texts : texts.map(() => 1);
  const share = Math.max(0, spare) / shares.reduce((a, b) => a + b, 0);
  const edges = [gutter];
  for (const [c, width] of widths.entries()) edges.push(edges[c] + view.rem * width + share * shares[c]);
  const pinned = spare < -1 ? label : -1;
  const cover = pinned < 0 ? 0 : edges[pinned + 1] - edges[pinned];
  const near = (c: number) =>
    edges[c + 1] > view.left - SPARE_WIDTH && edges[c] < view.left + view.width + SPARE_WIDTH;
  return {
    edges,
    width: Math.floor(edges[widths.length] + margin),
    gutter,
    margin,
    pinned,
    shown: range(0, widths.length).filter((c) => c === pinned || near(c)),
    scrollTo(c) {
      if (c === pinned) return view.left;
      const start = edges[c] - gutter - (c > pinned ? cover : 0);
      const end = edges[c + 1] + margin + (c < pinned ? cover : 0);
      return Math.min(start, Math.max(view.left, end - view.width));
    },
  };
}

/** On a narrow screen, the label and any one other column must fit side by side in `room` rem. */
function fitted(widths: number[], label: number, room: number): number[] {
  const forLabel = Math.min(widths[label] ?? 0, Math.max(NARROWEST, 0.38 * room));
  return widths.map((width, c) =>
    c === label ? forLabel : Math.min(width, Math.max(NARROWEST, room - forLabel)),
  );
}

/** The attributes that put a cell in its column. */
export function placing({ edges, pinned }: ColumnLayout, c: number) {
  const width = `${edges[c + 1] - edges[c]}px`;
  return c === pinned
    ? { "data-pinned": true, style: { width } }
    : { style: { left: `${edges[c]}px`, width } };
}

function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, i) => start + i);
}

/** Sorted positions, with one more that must stay in the page because it has the focus. */
export function including(positions: number[], kept: number, count: number): number[] {
  if (kept < 0 || kept >= count || positions.includes(kept)) return positions;
  return [...positions, kept].sort((a, b) => a - b);
}
