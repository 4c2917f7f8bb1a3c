import type { Icons } from "../engine/api";
import { toneClass } from "../ui/tone";
import { Canvas, Figure, textGrid } from "./Figure";
import { LINE, shorten, TEXT, textWidth } from "./text";

const GAP = 14;
const TALLNESS = 1.35; // of a figure's cell
const [SMALLEST, LARGEST] = [9, 30]; // widths of that cell, in pixels
const AREA = 170; // about how tall all the figures together may be
const ROW_LENGTHS = [10, 20, 25, 40, 50, 100]; // easy to count in

export function IconsView({ icons }: { icons: Icons }) {
  const rows = icons.groups.map((group) => [group.name, String(group.lit), String(group.total)]);
  return (
    <Figure title={icons.title} numbers={[textGrid(icons.title, ["", "Filled in", "Out of"], rows)]}>
      {(width) => <Drawing icons={icons} width={width} />}
    </Figure>
  );
}

function Drawing({ icons, width }: { icons: Icons; width: number }) {
  const total = icons.groups.reduce((sum, group) => sum + group.total, 0);
  const wanted = Math.max(Math.min(Math.sqrt((width * AREA) / (total * TALLNESS)), LARGEST), SMALLEST);
  const across = ROW_LENGTHS.findLast((length) => length * wanted * 0.8 <= width) ?? 10;
  const size = Math.min(width / across, LARGEST);
  let bottom = -GAP;
  const groups = icons.groups.map((group) => {
    const top = bottom + GAP;
    const first = top + LINE + 4;
    bottom = first + Math.ceil(group.total / across) * size * TALLNESS;
    const figures = (from: number, to: number) =>
      Array.from({ length: to - from }, (_, i) => from + i)
        .map((n) =>
          person(((n % across) + 0.5) * size, first + Math.floor(n / across) * size * TALLNESS, size),
        )
        .join("");
    const count = `${group.lit} of ${group.total}`;
    const name = shorten(group.name, width - textWidth(count) - GAP, true);
    return (
      <g class={toneClass(group.class_index)}>
        <text class="chart-name" y={top + TEXT}>
          {name}
        </text>
        <text x={textWidth(name, true) + GAP / 2} y={top + TEXT}>
          {count}
        </text>
        <path class="chart-fill" d={figures(0, group.lit)} />
        <path class="chart-unlit" d={figures(group.lit, group.total)} />
      </g>
    );
  });
  return (
    <Canvas name={icons.title} width={width} height={Math.max(Math.ceil(bottom), 1)}>
      {groups}
    </Canvas>
  );
}

/** A head and shoulders, centred on `x` and hanging from `y`, in a cell `size` wide. */
function person(x: number, y: number, size: number): string {
  const [head, body, drop] = [0.19, 0.35, 0.24].map((share) => +(share * size).toFixed(1)) as [
    number,
    number,
    number,
  ];
  const at = (dx: number, dy: number) => `M${(x + dx).toFixed(1)} ${(y + dy * size).toFixed(1)}`;
  const arc = (radius: number, by: number) => `a${radius} ${radius} 0 0 1 ${by * 2 * radius} 0`;
  return `${at(-head, 0.26)}${arc(head, 1)}${arc(head, -1)}z${at(-body, 0.88)}${arc(body, 1)}v${drop}h${-2 * body}z`;
}
