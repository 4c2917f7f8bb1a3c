import type { Plane } from "../../engine/api";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { brush, choose, chosen } from "./choices";
import { selectNext } from "./Handles";
import { type Mover, type Place, placeOf } from "./mover";

const OTHERS = [
  { value: false, text: "Left out" },
  { value: true, text: "As in the query" },
];

/** Which columns are shown, and what a click does. */
export function Choices({ plane }: { plane: Plane }) {
  const { x, y } = plane;
  const clicks = plane.classes.map(({ name }) => ({ value: `+${name}`, text: `Adds a point: ${name}` }));
  // Choosing the other axis's column swaps the two.
  const show = (across: number, up: number) => choose({ x: across, y: up, held: null });
  return (
    <div class="playground-choices">
      <Select
        label="Across"
        value={x.column}
        options={plane.columns}
        onChange={(column) => show(+column, column === y.column ? x.column : y.column)}
      />
      <Select
        label="Up"
        value={y.column}
        options={plane.columns}
        onChange={(column) => show(column === x.column ? y.column : x.column, +column)}
      />
      {plane.has_others && (
        <Select
          label="Other columns"
          value={chosen.value.with_query}
          options={OTHERS}
          onChange={(with_query) => choose({ with_query })}
        />
      )}
      <Select
        label="A click on the picture"
        value={brush.value === null ? "" : `+${brush.value}`}
        options={[{ value: "", text: "Places the query" }, ...clicks]}
        onChange={(value) => {
          brush.value = value ? value.slice(1) : null;
        }}
      />
    </div>
  );
}

/** Buttons for what the keys do. */
export function PointTools({ plane, mover }: { plane: Plane; mover: Mover }) {
  const { row, held } = chosen.value;
  const selected = row !== null && plane.points.row.includes(row);
  const name = brush.value;
  return (
    <div class="playground-tools">
      <Button disabled={!selected} onClick={() => selected && mover.remove(row)}>
        {selected ? `Delete row ${row + 1}` : "Delete the point"}
      </Button>
      <Button look="quiet" onClick={() => selectNext(plane, 1)}>
        Next point
      </Button>
      {name !== null && (
        <Button look="quiet" onClick={() => mover.add(name, placeOf(plane, "query", null) as Place)}>
          Add at the query
        </Button>
      )}
      {held && (
        <Button look="quiet" onClick={() => choose({ held: null })}>
          Refit the axes
        </Button>
      )}
    </div>
  );
}
