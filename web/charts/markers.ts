/** Shapes that tell classes apart without their colours. */

import { symbol, symbolsFill } from "d3-shape";

const ORDER = [0, 5, 3, 2, 1, 4, 6]; // circle, triangle, square, diamond, cross, star, wye

/** The outline of the `index`th shape, centred on the origin, with an area in square pixels. */
export function marker(index: number, area: number): string {
  const shape = symbolsFill[ORDER[index % ORDER.length] ?? 0];
  return symbol(shape, area).digits(2)() ?? "";
}
