/** Measures and fits the text of charts, which SVG does not wrap or shorten. */

const ROOT_SIZE = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
const MOST_REMEMBERED = 4000;

/** The size of chart text in pixels, following the reader's own font setting. */
export const TEXT = Math.round(ROOT_SIZE * 0.85);
export const LINE = Math.round(TEXT * 1.3);

const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const widths = new Map<string, number>();
let family = "";

export function textWidth(text: string, bold = false): number {
  const key = `${+bold}${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    // WebKit may run scripts before the style sheet has arrived.
    family ||= getComputedStyle(document.documentElement).getPropertyValue("--sans");
    pen.font = `${bold ? 600 : 400} ${TEXT}px ${family || "system-ui"}`;
    width = Math.ceil(pen.measureText(text).width);
    if (widths.size >= MOST_REMEMBERED) widths.clear();
    widths.set(key, width);
  }
  return width;
}

/** The text, cut short with an ellipsis if it is wider than `room`. */
export function shorten(text: string, room: number, bold = false): string {
  if (textWidth(text, bold) <= room) return text;
  const letters = [...text];
  let count = Math.ceil((letters.length * room) / textWidth(text, bold));
  const cut = () => `${letters.slice(0, count).join("").trimEnd()}…`;
  while (count > 1 && textWidth(cut(), bold) > room) count--;
  return cut();
}

/** The text as lines no wider than `room`, broken at spaces. */
export function wrap(text: string, room: number, bold = false): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, bold) <= room) lines[lines.length - 1] = longer;
    else lines.push(shorten(word, room, bold));
  }
  return lines;
}
