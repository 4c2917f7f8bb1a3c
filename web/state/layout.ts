/** What is on show, as opposed to what is in the document. */

import { signal } from "@preact/signals";

/** The id of the open tab. */
export const tab = signal("working");

/**
 * Parts left out of the page, as in an embed: "header", "about", "data", "query", "posterior", "alpha",
 * "settings", "tints", "tabs", or a tab's id.
 */
export const hidden = signal<ReadonlySet<string>>(new Set());

/** Set to scroll the table to a row (-1 is the header) and mark it; with a column, that cell also takes the focus. */
export const spotlight = signal<{ row: number; column?: number } | null>(null);

/** Whether the working is in exact fractions or in decimals. */
export const exact = signal(true);
