export type Rows = readonly (readonly string[])[];

export interface Splice {
  start: number;
  remove: number;
  rows: Rows;
}

const PIECE = 500_000; // characters that can be serialised in a few milliseconds

/** Where the stretch of rows from `start` first holds more than `limit` characters, or else `end`. */
function reach(rows: Rows, start: number, end: number, limit: number): number {
  let size = 0;
  for (let row = start; row < end; row++) {
    if (size > limit) return row;
    for (const cell of rows[row]) size += cell.length + 3;
  }
  return end;
}

export function isLarger(rows: Rows, characters: number): boolean {
  return reach(rows, 0, rows.length, characters) < rows.length;
}

/** The edits that turn `held` (null if unknown) into `wanted`. Rows are immutable, so identity is equality. */
export function* splices(held: Rows | null, wanted: Rows): Generator<Splice> {
  if (held === wanted) return;
  let start = 0;
  let end = wanted.length;
  let remove = 2 ** 30;
  if (held) {
    let heldEnd = held.length;
    while (start < end && start < heldEnd && held[start] === wanted[start]) start++;
    while (start < end && start < heldEnd && held[heldEnd - 1] === wanted[end - 1]) {
      end--;
      heldEnd--;
    }
    remove = heldEnd - start;
  }
  while (remove > 0 || start < end) {
    const stop = reach(wanted, start, end, PIECE);
    yield { start, remove, rows: wanted.slice(start, stop) };
    start = stop;
    remove = 0;
  }
}
