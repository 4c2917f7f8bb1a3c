// biome-ignore-all lint/a11y/useSemanticElements: cells are placed by script, which a table element does not allow
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { columns, label, redo, rows, undo } from "../../state/document";
import { spotlight } from "../../state/layout";
import { insertRow, reshaping, setCells, tryRow } from "../../state/table";
import { pasteCells } from "../files/open";
import { BodyRow, NEW_ROW } from "./BodyRow";
import { CellEditor, ENTER_TABS } from "./CellEditor";
import { type Cursor, clamped, moved, tabbed } from "./cursor";
import { including, layOutColumns, layOutRows, naturalWidths } from "./geometry";
import { HeaderRow } from "./HeaderRow";
import { problemAt } from "./problems";
import { useViewport } from "./viewport";

/** The training table. Only the cells in view, and the current one, are in the page. */
export function Sheet({ search, matches }: { search: string; matches: number[] | undefined }) {
  const scroller = useRef<HTMLDivElement>(null);
  const [view, scrollTo] = useViewport(scroller);
  const [wanted, setWanted] = useState<Cursor>({ line: 0, column: 0 });
  const following = useRef<"scroll" | "focus" | null>(null);
  // Once cells are being worked on, Tab goes from cell to cell, and Enter returns to this column.
  const entryColumn = useRef<number | null>(null);

  const count = rows.value.length;
  const width = columns.value.length;
  const lines = matches?.length ?? count + 1;
  const rowAt = (line: number) => matches?.[line] ?? line;
  const widths = useMemo(
    () => naturalWidths(columns.value, rows.value, label.value),
    [columns.value, label.value, Math.min(count, 8)],
  );
  const across = layOutColumns(widths, columns.value, label.value, count, view);
  const down = layOutRows(lines, view);
  const extent = { lines, columns: width, page: down.page };
  const cursor = clamped(wanted, extent);
  const row = rowAt(cursor.line);
  if (row === count) cursor.column = Math.min(cursor.column, width - 1);

  function go(to: Cursor, follow: "scroll" | "focus" = "focus") {
    following.current = follow;
    setWanted({ ...to });
  }

  useLayoutEffect(() => {
    const follow = following.current;
    following.current = null;
    if (!follow) return;
    const inColumns = follow === "focus" && cursor.column >= 0 && cursor.column < width;
    scrollTo(
      cursor.line < 0 ? view.top : down.scrollTo(cursor.line),
      inColumns ? across.scrollTo(cursor.column) : view.left,
    );
    if (follow === "scroll") return;
    const cell = scroller.current?.querySelector(
      `[data-line="${cursor.line}"] > [data-column="${cursor.column}"]`,
    );
    cell?.querySelector<HTMLElement>("textarea, button")?.focus({ preventScroll: true });
  }, [wanted]);

  useLayoutEffect(() => {
    if (search) go({ line: 0, column: cursor.column }, "scroll");
  }, [search]);

  useLayoutEffect(() => {
    if (!spotlight.value) return;
    const { row, column } = spotlight.value;
    if (column !== undefined && row >= 0 && matches) return; // the search is being cleared
    if (column !== undefined) spotlight.value = null;
    const line = matches && row >= 0 ? matches.indexOf(row) : row;
    if (line < 0 && row >= 0) return;
    if (column !== undefined) entryColumn.current = column;
    go({ line, column: column ?? cursor.column }, column === undefined ? "scroll" : "focus");
  }, [spotlight.value, matches === undefined]);

  function cursorAt({ target }: Event): Cursor | undefined {
    const cell = (target as HTMLElement).closest<HTMLElement>(".menu, [data-column]");
    if (!cell?.dataset.column) return undefined;
    return { line: Number(cell.parentElement?.dataset.line), column: Number(cell.dataset.column) };
  }

  function onClick(event: MouseEvent) {
    const to = cursorAt(event);
    if (!to) return;
    if (event.target instanceof HTMLTextAreaElement) {
      entryColumn.current = to.column;
      return;
    }
    scroller.current?.querySelector("textarea")?.blur(); // a tap does not end an edit by itself
    if (to.line < 0) setWanted(to);
    else if (to.column === width) go(to);
    else if (to.column < 0) go(rowAt(to.line) === count ? { ...to, column: 0 } : to);
    else {
      entryColumn.current = to.column;
      go(to);
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    const command = event.ctrlKey || event.metaKey;
    const key = event.key.toLowerCase();
    const inCell = event.target instanceof HTMLTextAreaElement;
    const to = moved(cursor, event, extent);
    if (to) {
      if (entryColumn.current !== null) entryColumn.current = Math.max(0, Math.min(to.column, width - 1));
      go(to);
    } else if (key === "tab" && inCell && entryColumn.current !== null) {
      const next = tabbed(cursor, event.shiftKey, width);
      // The edit that this key has just ended may have added a row.
      if (next.line < 0 || next.line >= (matches?.length ?? rows.value.length + 1)) return;
      go(next);
    } else if (key === "escape") {
      entryColumn.current = null;
    } else if (command && key === "enter" && cursor.line >= 0) {
      if (!event.shiftKey) tryRow(row);
      else if (!matches) insertRow(row);
    } else if (command && (key === "z" || key === "y")) {
      (key === "y" || event.shiftKey ? redo : undo)();
      go(cursor);
    } else return;
    event.preventDefault();
    scroller.current?.scrollIntoView({ block: "nearest" }); // on a zoomed page, the cursor could be off the screen
  }

  const editor = (
    <CellEditor
      key={row}
      name={`${columns.value[cursor.column]?.name}, ${row === count ? "new row" : `row ${row + 1}`}`}
      value={rows.value[row]?.[cursor.column] ?? ""}
      placeholder={row === count && cursor.column === 0 ? NEW_ROW : ""}
      problem={problemAt(row, cursor.column)}
      onCommit={(text) => {
        entryColumn.current ??= cursor.column;
        setCells(row, cursor.column, [[text]]);
      }}
      onEnter={() =>
        go(
          ENTER_TABS
            ? tabbed(cursor, false, width)
            : { line: cursor.line + 1, column: entryColumn.current ?? cursor.column },
        )
      }
      onPaste={(text) => pasteCells(text, row, cursor.column, matches !== undefined)}
    />
  );

  return (
    <div
      ref={scroller}
      class="sheet"
      role="grid"
      aria-label="Training rows"
      aria-describedby="sheet-keys"
      aria-rowcount={lines + 1}
      aria-colcount={width + 2}
      inert={reshaping.value}
      style={{
        "--row": `${down.rowHeight}px`,
        "--width": `${across.width}px`,
        "--gutter": `${across.gutter}px`,
        "--pinned": `${across.edges[Math.max(0, across.pinned)]}px`,
        "--margin": `${across.margin}px`,
      }}
      onClick={onClick}
      onKeyDown={onKeyDown}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (relatedTarget && !currentTarget.contains(relatedTarget as Node)) entryColumn.current = null;
      }}
      onWheel={(event) => {
        if (down.speed === 1 || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        event.currentTarget.scrollBy(
          event.deltaX,
          Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) / down.speed),
        );
      }}
    >
      <HeaderRow
        layout={across}
        height={down.headHeight}
        current={cursor.line < 0 ? cursor.column : undefined}
      />
      <div class="sheet-body" role="rowgroup" style={{ height: `${down.height}px` }}>
        {including(down.shown, cursor.line, lines).map((line) => (
          <BodyRow
            key={line}
            line={line}
            row={rowAt(line)}
            top={down.topOf(line)}
            layout={across}
            current={line === cursor.line ? cursor.column : undefined}
            editor={editor}
          />
        ))}
      </div>
    </div>
  );
}
