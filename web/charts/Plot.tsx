import { area, line } from "d3-shape";
import { useId } from "preact/hooks";
import type { Mark, Plot, Series } from "../engine/api";
import { toneClass } from "../ui/tone";
import { Axes, type Box, FOOT, type Frame, fitFrame, type Scale } from "./Axes";
import { Canvas, Figure } from "./Figure";
import { type Key, legend } from "./Legend";
import { holds, type Point, Space, stack, trace } from "./labels";
import { marker } from "./markers";
import { LINE, shorten, TEXT, textWidth } from "./text";
import "./plot.css";

const MOST_DIRECT_LABELS = 10;
const FAR = 1e5; // pixels: what lies further off, such as 0 on a log axis, is drawn as if it were here
const BLEED = 5; // how far a stroke or dot on the frame's edge may show beyond it

export function PlotView({ plot }: { plot: Plot }) {
  return (
    <Figure title={plot.title} numbers={plot.numbers ? [plot.numbers] : []}>
      {(width) => <Drawing plot={plot} width={width} />}
    </Figure>
  );
}

function Drawing({ plot, width }: { plot: Plot; width: number }) {
  const clip = useId();
  const height = Math.round(Math.min(Math.max(width * 0.42, 14 * TEXT), 21 * TEXT));
  const rules = plot.marks.filter((mark) => mark.y === undefined);
  const ruleLabels = (x: Scale) =>
    stack(
      rules.map((rule) => ({
        centre: clamped(x, rule.x),
        width: textWidth(shorten(rule.text, width, true), true),
      })),
      width,
    );
  const headroom = (x: Scale) => LINE + 8 + LINE * Math.max(0.3, ...ruleLabels(x).map(({ row }) => row + 1));
  const frame = fitFrame(plot.x, plot.y, width - 2 * BLEED, height, headroom);

  const space = new Space(
    frame,
    rules.map((rule) => clamped(frame.x, rule.x)),
  );
  const curves = plot.series.map((series) => curveOf(series, frame));
  for (const curve of curves) space.draw(curve.ink);
  const marks = placeMarks(plot.marks, frame, space);
  const names = placeNames(curves, frame, space);
  const keys: Key[] = curves.flatMap(({ series: { name, class_index, draw } }, i) =>
    name && !names[i] ? { name, class_index, shape: draw === "dots" ? (class_index ?? i) : i } : [],
  );
  const below = legend(keys, frame.bottom + FOOT, width);

  return (
    <Canvas name={plot.title} width={width} height={Math.ceil(frame.bottom + FOOT + below.height)}>
      <Axes frame={frame} x={plot.x} y={plot.y} width={width} />
      <clipPath id={clip}>
        <rect x={frame.left - BLEED} y={frame.top - BLEED} width={width} height={height + 2 * BLEED} />
      </clipPath>
      <g clip-path={`url(#${clip})`}>
        {curves.map((curve, i) => (
          <CurveView curve={curve} index={i} floor={clamped(frame.y, 0)} keyed={!names[i]} />
        ))}
      </g>
      {ruleLabels(frame.x).map(({ left, row }, i) => {
        const rule = rules[i] as Mark;
        const y = frame.top - 4 - row * LINE;
        return (
          <g class={toneClass(rule.class_index)}>
            <path class="plot-rule" d={space.rule(clamped(frame.x, rule.x))} />
            <Label text={shorten(rule.text, width, true)} box={{ left, bottom: y }} />
          </g>
        );
      })}
      {marks}
      {curves.map(({ series }, i) => {
        const name = names[i];
        return (
          name && (
            <g class={toneClass(series.class_index)}>
              <Label {...name} />
            </g>
          )
        );
      })}
      {below.drawn}
    </Canvas>
  );
}

interface Curve {
  series: Series;
  points: Point[];
  /** The pixels that it covers. */
  ink: Point[];
}

function curveOf(series: Series, frame: Frame): Curve {
  const near = (pixel: number) => Math.max(Math.min(pixel, FAR), -FAR);
  const points = series.x
    .map<Point>((x, i) => [near(frame.x(x)), near(frame.y(series.y[i] as number))])
    .filter(([x, y]) => !Number.isNaN(x + y));
  const ink = series.draw === "dots" ? points.filter((point) => holds(frame, point)) : trace(points, frame);
  return { series, points, ink };
}

/** Where a value falls, or the end of the axis that it is beyond. */
function clamped(scale: Scale, value = 0): number {
  const [low = 0, high = 0] = scale.domain();
  return scale(Math.min(Math.max(value, low), high));
}

interface CurveProps {
  curve: Curve;
  index: number;
  floor: number;
  /** With no room for its name beside it, a curve wears the shape that it has in the legend. */
  keyed: boolean;
}

function CurveView({ curve: { series, points, ink }, index, floor, keyed }: CurveProps) {
  const dots = series.draw === "dots";
  const stride = Math.ceil(ink.length / 5);
  const turn = Math.floor(((index * 0.38 + 0.2) % 1) * stride); // staggered, for curves that coincide
  const spots = dots ? ink : keyed && series.name ? ink.filter((_, i) => i % stride === turn) : [];
  const shape = dots ? (series.class_index ?? index) : index;
  return (
    <g class={toneClass(series.class_index)}>
      {series.draw === "area" && <path class="plot-area" d={area().y0(floor).digits(1)(points) ?? ""} />}
      {!dots && (
        <path
          class={series.draw === "dashed" ? "plot-line plot-dashed" : "plot-line"}
          d={line().digits(1)(points) ?? ""}
        />
      )}
      {spots.length > 0 && (
        <path
          class="plot-dot"
          d={spots.map((spot) => marker(shape, spots.length > 60 ? 22 : 50, spot)).join("")}
        />
      )}
    </g>
  );
}

function placeNames(curves: Curve[], frame: Frame, space: Space) {
  const named = curves.filter((curve) => curve.series.name);
  return curves.map((curve) => {
    if (!curve.series.name || named.length > MOST_DIRECT_LABELS) return undefined;
    const text = curve.series.name;
    if (textWidth(text, true) > (frame.right - frame.left) * 0.6) return undefined;
    const rivals = named.flatMap((other) => (other === curve ? [] : other.ink));
    const box = space.beside(curve.ink, rivals, textWidth(text, true));
    return box && { text, box };
  });
}

/** Level rules and points, with their labels. */
function placeMarks(marks: Mark[], frame: Frame, space: Space) {
  const shapes = marks.flatMap((mark) => {
    if (mark.y === undefined) return [];
    const [x, y] = [mark.x === undefined ? frame.right : clamped(frame.x, mark.x), clamped(frame.y, mark.y)];
    const ink = trace(
      [
        [mark.x === undefined ? frame.left : x - 4, y],
        [x + 4, y],
      ],
      frame,
    );
    space.draw(ink);
    return { mark, x, y, ink };
  });
  return shapes.map(({ mark, x, y, ink }) => {
    const text = shorten(mark.text, frame.right - frame.left - TEXT, true);
    const width = textWidth(text, true);
    const level = mark.x === undefined;
    const box = text && ((level && space.beside(ink.toReversed(), [], width)) || space.near([x, y], width));
    return (
      <g class={toneClass(mark.class_index)}>
        {level ? (
          <path class="plot-rule" d={`M${frame.left} ${y}H${x}`} />
        ) : (
          <Leader from={[x, y]} to={box || undefined} />
        )}
        {!level && <circle class="plot-point" cx={x} cy={y} r="4.5" />}
        {box && <Label text={text} box={box} />}
      </g>
    );
  });
}

/** A line from a point to its label, where that had to go some way off. */
function Leader({ from: [x, y], to }: { from: Point; to: Box | undefined }) {
  if (!to) return null;
  const [endX, endY] = [Math.min(Math.max(x, to.left), to.right), Math.min(Math.max(y, to.top), to.bottom)];
  return Math.hypot(endX - x, endY - y) > 10 ? (
    <path class="chart-axis" d={`M${x} ${y}L${endX} ${endY}`} />
  ) : null;
}

function Label({ text, box }: { text: string; box: Pick<Box, "left" | "bottom"> }) {
  return (
    <text class="chart-name chart-halo" x={box.left} y={box.bottom - LINE / 2} dy="0.35em">
      {text}
    </text>
  );
}
