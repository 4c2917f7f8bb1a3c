/** The table's current cell, and where each key sends it. */

/** Line -1 is the header; column -1 holds the row numbers, and the column after the last the row menus. */
export interface Cursor {
  line: number;
  column: number;
}

export interface Extent {
  lines: number;
  columns: number;
  page: number;
}

export function clamped({ line, column }: Cursor, { lines, columns }: Extent): Cursor {
  const onLine = Math.max(-1, Math.min(line, lines - 1));
  return { line: onLine, column: Math.max(onLine < 0 ? 0 : -1, Math.min(column, columns)) };
}

/** Where a key of navigation leads, or nothing for any other key. */
export function moved({ line, column }: Cursor, event: KeyboardEvent, extent: Extent): Cursor | undefined {
  const far = event.ctrlKey || event.metaKey;
  const bottom = extent.lines - 1;
  const last = extent.columns - 1;
  switch (event.key) {
    case "ArrowUp":
      return { line: far ? 0 : line - 1, column };
    case "ArrowDown":
      return { line: far ? bottom : line + 1, column };
    case "ArrowLeft":
      return { line, column: far ? 0 : column - 1 };
    case "ArrowRight":
      return { line, column: far ? last : column + 1 };
    case "PageUp":
      return { line: Math.max(0, line - extent.page), column };
    case "PageDown":
      return { line: line + extent.page, column };
    case "Home":
      return { line: far ? 0 : line, column: 0 };
    case "End":
      return { line: far ? bottom : line, column: last };
    default:
      return undefined;
  }
}

/** The next or previous cell in reading order. */
export function tabbed({ line, column }: Cursor, backwards: boolean, columns: number): Cursor {
  const place = line * columns + column + (backwards ? -1 : 1);
  return { line: Math.floor(place / columns), column: (place + columns) % columns };
}
