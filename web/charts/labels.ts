/** Finds room for labels in a plot: inside it, off its curves and off each other. */

import type { Box } from "./Axes";
import { LINE } from "./text";

const CELL = 3; // pixels
const OFFSET = 6; // from a label to the point that it names
const ANCHORS = 28; // places tried along a curve
const CLEAR = 8; // a curve is named only where no other comes this near
const AMPLE = 45; // more clearance than this is no better
// Above, then the corners, below and the sides.
const SIDES = [0, -1, 1, -1, -1, -1, 0, 1, 1, 1, -1, 1, 1, 0, -1, 0];

export type Point = [x: number, y: number];

/** Points along a polyline, no more than a cell apart, as far as it is inside the box. */
export function trace(points: Point[], box: Box): Point[] {
  const traced: Point[] = [];
  const longest = box.right - box.left + box.bottom - box.top;
  points.forEach(([x, y], i) => {
    const [fromX, fromY] = points[i - 1] ?? [x - 1, y];
    const steps = Math.ceil(Math.min(Math.hypot(x - fromX, y - fromY), longest) / CELL);
    for (let step = 1; step <= steps; step++) {
      const point: Point = [fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps];
      const last = traced.at(-1);
      if (holds(box, point) && (!last || Math.hypot(point[0] - last[0], point[1] - last[1]) > 2))
        traced.push(point);
    }
  });
  return traced;
}

export function holds(box: Box, [x, y]: Point): boolean {
  return x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;
}

/** What has been drawn in a box so far. */
export class Space {
  private readonly columns: number;
  private readonly ink: Uint8Array;
  private readonly labels: Box[] = [];

  /** `rules` are the positions of upright lines, which a label crosses only if it must. */
  constructor(
    private readonly bounds: Box,
    private readonly rules: number[] = [],
  ) {
    this.columns = Math.ceil(bounds.right / CELL) + 2;
    this.ink = new Uint8Array(this.columns * (Math.ceil(bounds.bottom / CELL) + 2));
  }

  draw(points: Point[]): void {
    for (const [x, y] of points) this.ink[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)] = 1;
  }

  /** Takes the best free place beside a curve at which it cannot be mistaken for a rival. */
  beside(curve: Point[], rivals: Point[], width: number): Box | undefined {
    const stride = Math.ceil(curve.length / ANCHORS);
    const peak = curve.reduce<Point | undefined>(
      (best, p) => (best && best[1] <= p[1] ? best : p),
      undefined,
    );
    const anchors = [...(peak ? [peak] : []), ...curve.filter((_, i) => i % stride === stride >> 1)];
    const options = anchors.flatMap((anchor) => {
      const [x, y] = anchor;
      const clearance = distance({ left: x, right: x, top: y, bottom: y }, rivals);
      const merit = Math.min(clearance, AMPLE) - y / 40;
      return clearance < CLEAR ? [] : this.around(anchor, width, OFFSET, merit);
    });
    return this.take(options, (box) => !this.inked(box) && distance(box, rivals) >= CLEAR);
  }

  /** Takes a place by a point: near if one is free, else further off, else over a curve. */
  near(point: Point, width: number): Box | undefined {
    const options = [1.4, 3, 6].flatMap((far) => this.around(point, width, far * OFFSET, -10 * far));
    return this.take(options, (box) => !this.inked(box)) ?? this.take(options, () => true);
  }

  /** An upright line from the top of the box to its bottom, broken where it would cross a label. */
  rule(x: number): string {
    const crossed = this.labels.filter((label) => label.left - 3 < x && x < label.right + 3);
    const gaps = crossed.sort((a, b) => a.top - b.top).map((label) => `V${label.top}M${x} ${label.bottom}`);
    return `M${x} ${this.bounds.top - 3}${gaps.join("")}V${this.bounds.bottom}`;
  }

  /** Takes the first of these places that is free. */
  first(boxes: Box[]): Box | undefined {
    return this.take(
      boxes.map((box) => ({ box, merit: 0 })),
      (box) => !this.inked(box),
    );
  }

  private around([x, y]: Point, width: number, offset: number, merit: number) {
    const options: { box: Box; merit: number }[] = [];
    for (let i = 0; i < SIDES.length; i += 2) {
      const [across = 0, down = 0] = SIDES.slice(i, i + 2);
      const reach = across && down ? offset * 0.7 : offset;
      const centred = Math.min(Math.max(x - width / 2, this.bounds.left + 2), this.bounds.right - width);
      const left = across ? x + across * (reach + width / 2) - width / 2 : centred;
      const top = y + down * (reach + LINE / 2 - 2) - LINE / 2;
      const crosses = this.rules.some((rule) => rule > left - 3 && rule < left + width + 3);
      const box = { left, top, right: left + width, bottom: top + LINE };
      options.push({ box, merit: merit - i / 2 - (down > 0 ? 20 : 0) - (crosses ? 100 : 0) });
    }
    return options;
  }

  private take(options: { box: Box; merit: number }[], suits: (box: Box) => boolean): Box | undefined {
    const fits = (box: Box) =>
      holds(this.bounds, [box.left, box.top]) &&
      holds(this.bounds, [box.right, box.bottom]) &&
      !this.labels.some((label) => overlap(label, box));
    const box = options.sort((a, b) => b.merit - a.merit).find(({ box }) => fits(box) && suits(box))?.box;
    if (box) this.labels.push(box);
    return box;
  }

  private inked(box: Box): boolean {
    for (let row = Math.ceil(box.top / CELL); row < Math.floor(box.bottom / CELL); row++) {
      const start = row * this.columns;
      const cells = this.ink.subarray(
        start + Math.floor(box.left / CELL),
        start + Math.ceil(box.right / CELL),
      );
      if (cells.includes(1)) return true;
    }
    return false;
  }
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right + OFFSET && b.left < a.right + OFFSET && a.top < b.bottom && b.top < a.bottom;
}

function distance(box: Box, points: Point[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const point of points) {
    const dx = Math.max(box.left - point[0], 0, point[0] - box.right);
    const dy = Math.max(box.top - point[1], 0, point[1] - box.bottom);
    least = Math.min(least, dx * dx + dy * dy);
  }
  return Math.sqrt(least);
}

/** Stacks labels that want to be centred on points of one line, in as few rows as keeps them apart. */
export function stack(wanted: { centre: number; width: number }[], right: number) {
  const placed: { left: number; right: number; row: number }[] = [];
  for (const { centre, width } of wanted) {
    const left = Math.max(Math.min(centre - width / 2, right - width), 0);
    const clashes = placed.filter(
      (other) => left < other.right + OFFSET && other.left < left + width + OFFSET,
    );
    let row = 0;
    while (clashes.some((other) => other.row === row)) row++;
    placed.push({ left, right: left + width, row });
  }
  return placed;
}
