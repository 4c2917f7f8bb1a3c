import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { Axis } from "../engine/api";
import { LINE, shorten, TEXT, textWidth } from "./text";

const GAP = 6;
const RAISED: Record<string, string> = Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries());

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Tick {
  value: number;
  text: string;
}

/** The rectangle that data is drawn in, and the scales into it. */
export interface Frame extends Box {
  x: Scale;
  y: Scale;
  xTicks: Tick[];
  yTicks: Tick[];
}

/** The room that the horizontal axis takes under a frame. */
export const FOOT = 2 * LINE + 2 * GAP;

/** A frame `height` tall, from its tick labels on the left to `right`. `top` is told the horizontal scale. */
export function fitFrame(x: Axis, y: Axis, right: number, height: number, top: (x: Scale) => number): Frame {
  const yTicks = ticks(y, height / (4 * TEXT));
  const left = Math.max(TEXT, ...yTicks.map((tick) => textWidth(tick.text))) + GAP + 2;
  const across = scale(x).range([left, right]);
  let count = (right - left) / (6 * TEXT);
  while (count > 1 && crowded(ticks(x, count), across)) count--;
  const start = top(across);
  const up = scale(y).range([start + height, start]);
  return {
    left,
    right,
    top: start,
    bottom: start + height,
    x: across,
    y: up,
    xTicks: ticks(x, count),
    yTicks,
  };
}

function scale(axis: Axis): Scale {
  return (axis.log ? scaleLog() : scaleLinear()).domain([axis.low, axis.high]);
}

function crowded(row: Tick[], x: Scale): boolean {
  return row.some((tick, i) => {
    const next = row[i + 1];
    return next && x(next.value) - x(tick.value) < (textWidth(tick.text) + textWidth(next.text)) / 2 + TEXT;
  });
}

function ticks(axis: Axis, count: number): Tick[] {
  const [first, last] = [Math.ceil(Math.log10(axis.low) - 1e-9), Math.floor(Math.log10(axis.high) + 1e-9)];
  if (axis.log && last > first) return powersOfTen(axis, first, last, count);
  const linear = scaleLinear().domain([axis.low, axis.high]);
  const size = Math.max(Math.abs(axis.low), Math.abs(axis.high));
  const style = axis.percent ? "~%" : size >= 1e9 || size < 1e-4 ? "~e" : size >= 1e4 ? ",~f" : "~f";
  const wanted = Math.max(count, 2);
  const format = linear.tickFormat(wanted, style);
  return linear
    .ticks(wanted)
    .map((value) => ({ value, text: value ? scientific(format(value)) : axis.percent ? "0%" : "0" }));
}

function powersOfTen(axis: Axis, first: number, last: number, count: number): Tick[] {
  const step = [1, 2, 3, 5, 10, 20, 50, 100].find((size) => (last - first) / size <= count * 1.5) ?? 200;
  const powers = Array.from({ length: last - first + 1 }, (_, i) => first + i).filter((p) => p % step === 0);
  const shift = axis.percent ? 2 : 0;
  const plain = powers.every((power) => Math.abs(power + shift) <= 4);
  return powers.map((power) => {
    const shown = `1e${power + shift}`;
    const text = plain ? String(Number(shown)) : scientific(shown);
    return { value: Number(`1e${power}`), text: axis.percent ? `${text}%` : text };
  });
}

/** "2e-7" as "2×10⁻⁷". */
function scientific(text: string): string {
  const [digits = "", power] = text.split(/e\+?/);
  if (power === undefined || power === "0") return digits;
  return `${digits === "1" ? "" : `${digits}×`}10${[...power].map((sign) => RAISED[sign] ?? "⁻").join("")}`;
}

interface Props {
  frame: Frame;
  x: Axis;
  y: Axis;
  width: number;
}

/** Both axes. The vertical one is named at the top, so that nobody reads sideways. */
export function Axes({ frame, x, y, width }: Props) {
  const { left, right, bottom, xTicks, yTicks } = frame;
  const inside = (centre: number, text: string) =>
    Math.max(Math.min(centre, width - textWidth(text) / 2), textWidth(text) / 2);
  return (
    <g class="chart-quiet">
      <path
        class="chart-faint"
        d={yTicks.map((tick) => `M${left} ${frame.y(tick.value)}H${right}`).join("")}
      />
      <path
        class="chart-axis"
        d={`M${left} ${bottom}H${right}${xTicks.map((tick) => `M${frame.x(tick.value)} ${bottom}v4`).join("")}`}
      />
      {yTicks.map((tick) => (
        <text x={left - GAP} y={frame.y(tick.value)} dy="0.35em" text-anchor="end">
          {tick.text}
        </text>
      ))}
      {xTicks.map((tick) => (
        <text x={inside(frame.x(tick.value), tick.text)} y={bottom + GAP + TEXT} text-anchor="middle">
          {tick.text}
        </text>
      ))}
      <text y={TEXT}>{shorten(`↑ ${y.name}`, width)}</text>
      <text x={(left + right) / 2} y={bottom + FOOT - GAP} text-anchor="middle">
        {shorten(x.name, right - left - 2 * TEXT)} →
      </text>
    </g>
  );
}
