/** A table in pieces, each quick to turn into text, and most of them the same after an edit. */

import { newKey } from "./place";

type Row = string[];

export interface Piece {
  key: string;
  rows: Row[];
  small: boolean;
}

const PIECE = 200_000; // characters

/** The pieces of `rows`, which are those of `kept` wherever they still fit. Rows are immutable. */
export function* cut(rows: Row[], kept: Piece[] = []): Generator<Piece> {
  const starts = new Map(kept.map((piece) => [piece.rows[0], piece]));
  let from = 0;
  let size = 0;
  for (let at = 0; at < rows.length; ) {
    const row = rows[at] as Row;
    const old = starts.get(row);
    const after = at + (old?.rows.length ?? 0);
    // A small piece joins the new rows beside it, or every row typed would stay a piece of its own.
    const joins = old?.small && (from < at || (after < rows.length && !starts.has(rows[after])));
    const fits = old && !joins && old.rows.every((same, i) => same === rows[at + i]);
    if (from < at && (fits || size > PIECE)) {
      yield newPiece(rows.slice(from, at), size);
      from = at;
      size = 0;
    }
    if (fits) {
      yield old;
      from = at = after;
    } else {
      size += sizeOf(row);
      at++;
    }
  }
  if (from < rows.length) yield newPiece(rows.slice(from), size);
}

/** A line of JSON for each row. */
export function toLines(rows: Row[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function fromLines(key: string, text: string): Piece {
  return {
    key,
    rows: JSON.parse(`[${text.trimEnd().replaceAll("\n", ",")}]`),
    small: text.length < PIECE / 4,
  };
}

function newPiece(rows: Row[], size: number): Piece {
  return { key: newKey(), rows, small: size < PIECE / 4 };
}

function sizeOf(row: Row): number {
  let size = 0;
  for (const cell of row) size += cell.length + 3;
  return size;
}
