/** Where a reviewed label goes: always into the document, so that it is saved and can be undone. */

import type { Card, Document } from "../../engine/api";

/**
 * A blank row gets the label. A row of the second file with this `checksum` gets a review, and joins the training
 * data, once, unless a saved model labelled it.
 */
export function withAnswer(
  document: Document,
  checksum: number | null,
  card: Card,
  answer: string,
): Document {
  const { rows, label, reviews = [] } = document;
  if (checksum === null) {
    const row = rows[card.place];
    return row && row[label] !== answer
      ? { ...document, rows: rows.with(card.place, row.with(label, answer)) }
      : document;
  }
  const earlier = reviews.find(([file, place]) => file === checksum && place === card.place);
  if (earlier?.[2] === answer) return document;
  const reviewed: Document = {
    ...document,
    reviews: [...reviews.filter((review) => review !== earlier), [checksum, card.place, answer]],
  };
  if (!card.cells.length) return reviewed;
  const added = earlier && card.cells.with(label, earlier[2]);
  const at = added ? rows.findLastIndex((row) => row.every((cell, c) => cell === added[c])) : -1;
  return { ...reviewed, rows: rows.toSpliced(at < 0 ? rows.length : at, 1, card.cells.with(label, answer)) };
}
