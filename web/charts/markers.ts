/** Shapes that tell classes apart without their colours. */

/** A polygon of area 1, or a star if `waist` is under 1. Its first corner is `turn` of a circle from the top. */
function polygon(corners: number, turn: number, waist = 1): [number, number][] {
  const count = waist < 1 ? 2 * corners : corners;
  const area = (count / 2) * waist * Math.sin((2 * Math.PI) / count);
  return Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * (turn + i / count), (i % 2 ? waist : 1) / Math.sqrt(area)];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

// After the circle. Seven shapes against eight colours leave 56 classes distinct.
const POLYGONS = [
  polygon(3, 0),
  polygon(4, 1 / 8),
  polygon(4, 0),
  polygon(3, 1 / 2),
  polygon(5, 0, 0.5),
  polygon(4, 1 / 8, 0.45),
];

/**
 * The outline of the `index`th shape, with an area in square pixels. It is placed by its own coordinates,
 * because hundreds of transforms cost Chromium several milliseconds a frame.
 */
export function marker(index: number, area: number, [x, y] = [0, 0]): string {
  const size = Math.sqrt(area);
  const at = ([dx, dy]: number[]) => `${(x + dx * size).toFixed(1)} ${(y + dy * size).toFixed(1)}`;
  const corners = POLYGONS[(index % (POLYGONS.length + 1)) - 1];
  if (corners) return `M${corners.map(at).join("L")}Z`;
  const radius = Math.round(10 * Math.sqrt(area / Math.PI)) / 10;
  const half = (by: number) => `a${radius} ${radius} 0 0 0 ${2 * by * radius} 0`;
  return `M${at([-radius / size, 0])}${half(1)}${half(-1)}Z`;
}
