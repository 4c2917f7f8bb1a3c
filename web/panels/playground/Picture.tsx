import { useId } from "preact/hooks";
import type { Frame } from "../../charts/Axes";
import { Space } from "../../charts/labels";
import { marker } from "../../charts/markers";
import { LINE, shorten, textWidth } from "../../charts/text";
import type { Plane } from "../../engine/api";
import { toneClass } from "../../ui/tone";
import type { Place } from "./mover";

const GAP = 5; // between the frame and the curves outside it
const MOST_NAMED = 8;

export function toPixels(frame: Frame, [x, y]: Place): Place {
  const round = (pixel: number) => Math.round(pixel * 10) / 10;
  return [
    round(frame.left + x * (frame.right - frame.left)),
    round(frame.bottom - y * (frame.bottom - frame.top)),
  ];
}

interface Props {
  plane: Plane;
  frame: Frame;
}

/** What the model makes of the plane: its regions, ellipses and curves. `strip` is the height of the curves. */
export function Model({ plane, frame, strip }: Props & { strip: number }) {
  const clip = useId();
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
  const ring = (xy: number[]) => {
    let path = "";
    for (let i = 0; i < xy.length; i += 2) path += `${i ? "L" : "M"}${toPixels(frame, [xy[i], xy[i + 1]])}`;
    return `${path}Z`;
  };
  const curve = (points: Place[]) => `M${points.map((point) => toPixels(frame, point)).join("L")}`;
  const beyond = (share: number, size: number) => 1 + (GAP + share * strip) / size;
  return (
    <>
      <clipPath id={clip}>
        <rect x={frame.left + 1} y={frame.top + 1} width={width - 2} height={height - 2} />
      </clipPath>
      {plane.classes.map(({ wins, sure, ellipse, across, up }, class_index) => {
        const top = curve(plane.x.nodes.map((x, i) => [x, beyond(across[i], height)]));
        const side = curve(plane.y.nodes.map((y, i) => [beyond(up[i], width), y]));
        const [cx, cy] = ellipse ? toPixels(frame, [ellipse[0], ellipse[1]]) : [];
        return (
          <g class={toneClass(class_index)}>
            <g clip-path={`url(#${clip})`} fill-rule="evenodd">
              <path class="playground-sure" d={sure.map(ring).join("")} />
              <path class="playground-region" d={wins.map(ring).join("")} />
              {ellipse &&
                [1, 2].map((times) => (
                  <ellipse
                    class={times === 1 ? "playground-curve" : "playground-curve playground-outer"}
                    cx={cx}
                    cy={cy}
                    rx={times * ellipse[2] * width}
                    ry={times * ellipse[3] * height}
                  />
                ))}
            </g>
            <path
              class="plot-area"
              d={`${top}V${frame.top - GAP}H${frame.left}Z${side}H${frame.right + GAP}V${frame.bottom}Z`}
            />
            <path class="playground-curve" d={top + side} />
          </g>
        );
      })}
      <rect class="chart-axis" x={frame.left} y={frame.top} width={width} height={height} />
    </>
  );
}

/** The training rows, but for one that is drawn elsewhere. */
export function Points({ plane, frame, without }: Props & { without: number | undefined }) {
  const { row, class_index, x, y } = plane.points;
  const area = pointArea(plane, frame);
  return (
    <g class="playground-points">
      {row.map(
        (number, i) =>
          number !== without && (
            <path
              class={`playground-point ${toneClass(class_index[i])}`}
              d={marker(class_index[i], area, toPixels(frame, [x[i], y[i]]))}
            />
          ),
      )}
    </g>
  );
}

/** Few points are drawn large, and a crowd small. */
export function pointArea({ points }: Plane, frame: Frame): number {
  return Math.round(Math.min(Math.max((frame.right - frame.left) ** 2 / (25 * points.row.length), 22), 110));
}

/** Each class's name, in its own region where that has room clear of the points. */
export function Names({ plane, frame }: Props) {
  if (plane.classes.length > MOST_NAMED) return null;
  const space = new Space({
    left: frame.left + 6,
    right: frame.right - 6,
    top: frame.top + 4,
    bottom: frame.bottom - 4,
  });
  const points = plane.points.x.map((x, i) => toPixels(frame, [x, plane.points.y[i]]));
  for (const dy of [-5, 0, 5])
    space.draw(
      points.flatMap(([x, y]) => [
        [x - 5, y + dy],
        [x + 5, y + dy],
      ]),
    );
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
  return (
    <>
      {plane.classes.map(({ name, wins }, class_index) => {
        const text = shorten(name, width / 3, true);
        const [wide, tall] = [textWidth(text, true) / width, LINE / height];
        const fits = ([x, y]: Place) =>
          [x, x + wide / 2, x + wide].every((at) => encloses(wins, at, y) && encloses(wins, at, y + tall));
        const box = space.first(
          EDGES.map<Place>(([x, y]) => [0.02 + x * (0.96 - wide), 0.02 + y * (0.96 - tall)])
            .filter(fits)
            .map((place) => {
              const [left, bottom] = toPixels(frame, place);
              return { left, bottom, right: left + wide * width, top: bottom - LINE };
            }),
        );
        return (
          box && (
            <text
              class={`chart-name ${toneClass(class_index)}`}
              x={box.left}
              y={box.bottom - LINE / 2}
              dy="0.35em"
            >
              {text}
            </text>
          )
        );
      })}
    </>
  );
}

/** Places to try, the corners first and then along the edges, so that a name seldom moves. */
const EDGES: Place[] = [0, 1, 0.5, 0.25, 0.75].flatMap<Place>((t) => [
  [t, 1],
  [t, 0],
  [0, t],
  [1, t],
]);

/** The even-odd rule. */
function encloses(rings: number[][], x: number, y: number): boolean {
  let inside = false;
  for (const xy of rings) {
    for (let i = 0, j = xy.length - 2; i < xy.length; j = i, i += 2) {
      const crosses = xy[i + 1] > y !== xy[j + 1] > y;
      if (crosses && x < xy[i] + ((y - xy[i + 1]) * (xy[j] - xy[i])) / (xy[j + 1] - xy[i + 1]))
        inside = !inside;
    }
  }
  return inside;
}
