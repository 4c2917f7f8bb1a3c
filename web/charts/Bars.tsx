import type { Bar, Bars } from "../engine/api";
import { toneClass } from "../ui/tone";
import { Canvas, Figure, textGrid } from "./Figure";
import { LINE, shorten, TEXT, textWidth } from "./text";

const GAP = 6;
const TIP = 7; // the length of the point on a step of a walk

export function BarsView({ bars }: { bars: Bars }) {
  const rows = bars.groups.flatMap((group) =>
    group.bars.map((bar) => [bar.name ? `${group.name}: ${bar.name}` : group.name, bar.text]),
  );
  return (
    <Figure title={bars.title} numbers={[textGrid(bars.title, ["", "Value"], rows)]}>
      {(width) => <Drawing bars={bars} width={width} />}
    </Figure>
  );
}

function Drawing({ bars, width }: { bars: Bars; width: number }) {
  const { groups, walk, ends } = bars;
  const widest = Math.max(0, ...groups.map((group) => textWidth(group.name, group.strong)));
  // Names that would squeeze the bars go above them.
  const stacked = widest > width * 0.36 && width < 40 * TEXT;
  const left = stacked ? 1 : Math.min(widest, width * 0.36) + 2 * GAP;
  const series = (bar: Bar) => shorten(bar.name ?? "", (width - left) * 0.35, true);
  const labelWidth = (bar: Bar) =>
    textWidth(bar.text, true) + (bar.name ? textWidth(series(bar), true) + GAP : 0);
  const x = fitScale(
    groups.flatMap((group) => group.bars),
    left,
    width,
    labelWidth,
  );

  const grouped = groups.some((group) => group.bars.length > 1);
  const pitch = grouped ? LINE : LINE + 2;
  const top = ends ? LINE + GAP : 0;
  let bottom = top;
  const placed = groups.map((group) => {
    const y = bottom + (grouped ? GAP : GAP / 2) + (stacked ? LINE : 0);
    bottom = y + group.bars.length * pitch + (grouped ? GAP : GAP / 2);
    return { group, y };
  });

  return (
    <Canvas name={bars.title} width={width} height={bottom + 1}>
      {ends && <Ends ends={ends} zero={x(0)} width={width} />}
      {!stacked && <path class="chart-axis" d={`M${x(0)} ${top}V${bottom}`} />}
      {placed.map(({ group, y }, g) => {
        const [last, next] = [group.bars.at(-1), placed[g + 1]];
        const middle = y + (group.bars.length * pitch) / 2;
        return (
          <g>
            {stacked && <path class="chart-axis" d={`M${x(0)} ${y - 1}v${group.bars.length * pitch + 2}`} />}
            {walk && last && next && (
              <path class="chart-axis chart-dotted" d={`M${x(last.end)} ${middle}V${next.y + pitch / 2}`} />
            )}
            <text
              class={group.strong ? "chart-halo chart-strong" : "chart-halo"}
              x={stacked ? 0 : left - 2 * GAP}
              y={stacked ? y - LINE / 2 : middle}
              dy="0.35em"
              text-anchor={stacked ? "start" : "end"}
            >
              <title>{group.name}</title>
              {shorten(group.name, stacked ? width : left - 2 * GAP + 1, group.strong)}
            </text>
            {group.bars.map((bar, b) => {
              const after = x(Math.max(bar.start, bar.end)) + GAP;
              const centre = y + (b + 0.5) * pitch;
              return (
                <g class={toneClass(bar.class_index)}>
                  <path
                    class="chart-fill"
                    d={outline(x(bar.start), x(bar.end), centre, pitch - 3, Boolean(walk && !group.strong))}
                  />
                  <text
                    class={group.strong ? "chart-halo chart-strong" : "chart-halo"}
                    x={after}
                    y={centre}
                    dy="0.35em"
                  >
                    {bar.text}
                  </text>
                  {bar.name && (
                    <text
                      class="chart-halo chart-name"
                      x={after + textWidth(bar.text, group.strong) + GAP}
                      y={centre}
                      dy="0.35em"
                    >
                      {series(bar)}
                    </text>
                  )}
                </g>
              );
            })}
          </g>
        );
      })}
    </Canvas>
  );
}

/** The largest scale that includes zero and leaves each bar room for its label on the right. */
function fitScale(bars: Bar[], left: number, right: number, labelWidth: (bar: Bar) => number) {
  const low = Math.min(0, ...bars.map((bar) => Math.min(bar.start, bar.end)));
  const room = (bar: Bar) => Math.max(right - left - labelWidth(bar) - GAP - 2, 1);
  const limits = bars.map((bar) => room(bar) / (Math.max(bar.start, bar.end) - low));
  const scale = Math.min((right - left - 1) / Math.abs(low), ...limits);
  // With nothing but zeros, any scale will do.
  return (value: number) => (Number.isFinite(scale) ? left + (value - low) * scale : (left + right) / 2);
}

/** A bar at least a pixel long, with a point at its end if it is a step. */
function outline(from: number, to: number, centre: number, thickness: number, pointed: boolean): string {
  const direction = to < from ? -1 : 1;
  const length = Math.max(Math.abs(to - from), 1);
  const shoulder = from + direction * (length - (pointed ? Math.min(TIP, length - 1) : 0));
  const [top, bottom] = [centre - thickness / 2, centre + thickness / 2];
  return `M${from} ${top}H${shoulder}L${from + direction * length} ${centre}L${shoulder} ${bottom}H${from}Z`;
}

/** What the two directions mean, either side of zero or as near to it as they fit. */
function Ends({ ends, zero, width }: { ends: [string, string]; zero: number; width: number }) {
  const room = width / 2 - GAP - textWidth("← ");
  const [less, more] = [`← ${shorten(ends[0], room)}`, `${shorten(ends[1], room)} →`];
  const split = Math.min(Math.max(zero, textWidth(less) + GAP), width - textWidth(more) - GAP);
  return (
    <g class="chart-quiet">
      <text x={split - GAP} y={TEXT} text-anchor="end">
        {less}
      </text>
      <text x={split + GAP} y={TEXT}>
        {more}
      </text>
    </g>
  );
}
