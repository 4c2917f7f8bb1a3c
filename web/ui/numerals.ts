/** Counts of the page's own things, such as rows and characters. Python formats every result. */

export function whole(count: number): string {
  return count.toLocaleString("en-GB");
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}
