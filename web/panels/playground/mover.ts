/** The playground's edits to the document: moving, adding and deleting points, and moving the query. */

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Plane, PlaneAxis } from "../../engine/api";
import { doc, edit, editQuery } from "../../state/document";
import type { Reply } from "../../state/reply";
import { deleteRow } from "../../state/table";
import { announce } from "../../ui/messages";
import { choose, holdAxes } from "./choices";

/** A row of the table, or the query. */
export type Target = number | "query";

/** Shares of the two axes, from the bottom left. */
export type Place = [x: number, y: number];

interface Move {
  target: Target;
  place: Place;
  /** The cells still to be written, by column. */
  cells: Map<number, string>;
}

export type Mover = ReturnType<typeof createMover>;

/**
 * A moved point is drawn at once, but written to the document only when Python has answered the last edit.
 * Edits that came any faster would each make the reply before it out of date, and the regions would stand still.
 */
export function createMover(reply: Reply<Plane | null>) {
  const moving = signal<Move | null>(null);

  /** The picture, unless rows or columns have come or gone since, which would send an edit to the wrong cell. */
  function current(): Plane | undefined {
    const plane = reply.result.peek();
    const { rows, columns } = doc.peek();
    return plane?.table[0] === rows.length && plane.table[1] === columns.length ? plane : undefined;
  }

  function flush(): void {
    const move = moving.peek();
    if (!move?.cells.size) return;
    const written = (cells: string[]) => cells.map((cell, column) => move.cells.get(column) ?? cell);
    const { target } = move;
    const step = { coalesce: `playground ${target}` };
    batch(() => {
      moving.value = { ...move, cells: new Map() };
      if (target === "query") editQuery({ cells: written(doc.peek().query.cells) }, step);
      else edit((d) => ({ ...d, rows: d.rows.map((row, i) => (i === target ? written(row) : row)) }), step);
    });
  }

  /** Move to the stops nearest a place. An axis given as null keeps its value. */
  function move(target: Target, to: [number | null, number | null]): void {
    const plane = current();
    const from = plane && placeOf(plane, target, moving.peek());
    if (!plane || !from) return;
    if (moving.peek()?.target !== target) flush();
    const cells = new Map(moving.peek()?.cells);
    const place = [plane.x, plane.y].map((axis, i) => {
      const blank = target === "query" && plane.query[i] === null;
      if (to[i] === null && !blank) return from[i];
      const stop = nearestStop(axis, to[i] ?? from[i]);
      if (blank || Math.abs(stop.share - from[i]) > axis.step / 4) cells.set(axis.column, stop.cell);
      return stop.share;
    }) as Place;
    if (cells.size === 0) return;
    batch(() => {
      holdAxes(plane);
      moving.value = { target, place, cells };
    });
  }

  function add(name: string, [x, y]: Place): void {
    const plane = reply.result.peek();
    const kind = plane?.classes.find((other) => other.name === name);
    const { rows, columns, label } = doc.peek();
    if (!kind || plane?.table[1] !== columns.length) return;
    const row = columns
      .map(() => "")
      .with(label, kind.label)
      .with(plane.x.column, nearestStop(plane.x, x).cell)
      .with(plane.y.column, nearestStop(plane.y, y).cell);
    batch(() => {
      holdAxes(plane);
      edit((document) => ({ ...document, rows: [...document.rows, row] }));
      choose({ row: rows.length });
    });
    announce(`Added row ${rows.length + 1}, ${name}.`);
  }

  function remove(row: number): void {
    const plane = current();
    if (!plane) return;
    batch(() => {
      moving.value = null;
      holdAxes(plane);
      deleteRow(row);
      choose({ row: null });
    });
    announce(`Deleted row ${row + 1}.`);
  }

  const stop = effect(() => {
    const move = moving.value;
    if (!move || reply.pending.value) return;
    if (move.cells.size > 0) untracked(flush);
    else moving.value = null;
  });

  return { moving, move, flush, add, remove, stop };
}

/** Where a point or the query is drawn. A query with a blank number waits halfway along that axis. */
export function placeOf(plane: Plane, target: Target, moving: Move | null): Place | undefined {
  if (moving?.target === target) return moving.place;
  if (target === "query") return [plane.query[0] ?? 0.5, plane.query[1] ?? 0.5];
  const i = plane.points.row.indexOf(target);
  return i < 0 ? undefined : [plane.points.x[i], plane.points.y[i]];
}

function nearestStop({ first, step, cells }: PlaneAxis, share: number) {
  const i = Math.min(Math.max(Math.round((share - first) / step), 0), cells.length - 1);
  return { share: first + i * step, cell: cells[i] };
}
