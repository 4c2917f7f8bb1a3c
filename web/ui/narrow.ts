import { signal } from "@preact/signals";

const query = matchMedia("screen and (max-width: 54rem)");

/** Whether the page is laid out in one column, as on a phone. The style sheets change at the same width. */
export const narrow = signal(query.matches);

query.addEventListener("change", () => {
  narrow.value = query.matches;
});
