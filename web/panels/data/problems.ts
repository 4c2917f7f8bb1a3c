import { computed } from "@preact/signals";
import { description } from "../../state/answers";

const byPlace = computed(
  () =>
    new Map(description.result.value?.problems.map(({ row, column, text }) => [`${row} ${column}`, text])),
);

/** What is wrong with a cell, or with a whole column where there is no row. */
export function problemAt(row: number | undefined, column: number): string | undefined {
  return byPlace.value.get(`${row} ${column}`);
}
