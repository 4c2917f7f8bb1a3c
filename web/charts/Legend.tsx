import { toneClass } from "../ui/tone";
import { marker } from "./markers";
import { LINE, shorten, TEXT, textWidth } from "./text";

export interface Key {
  name: string;
  class_index: number | undefined;
  shape: number;
}

/** A legend that flows over lines from `top`, and the height that it takes. */
export function legend(keys: Key[], top: number, width: number) {
  let [x, y] = [0, 0];
  const drawn = keys.map((key) => {
    const name = shorten(key.name, width - LINE, true);
    const size = LINE + textWidth(name, true);
    if (x > 0 && x + size > width) [x, y] = [0, y + LINE + 2];
    const at = `translate(${x + TEXT / 2} ${top + y + LINE / 2})`;
    x += size + TEXT;
    return (
      <g class={toneClass(key.class_index)} transform={at}>
        <path class="chart-fill" d={marker(key.shape, 56)} />
        <text class="chart-name" x={LINE - TEXT / 2} dy="0.35em">
          {name}
        </text>
      </g>
    );
  });
  return { drawn, height: keys.length > 0 ? y + LINE + 2 : 0 };
}
