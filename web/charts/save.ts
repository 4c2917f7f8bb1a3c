import { download } from "../ui/transfer";
import { LINE, shorten, TEXT, textWidth, wrap } from "./text";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "font-family",
  "font-weight",
];

interface Drawing {
  width: number;
  height: number;
  nodes: Node[];
  style: CSSStyleDeclaration;
}

/** Downloads the chart or heat map in an element as a file that needs no style sheet. */
export function saveSvg(holder: HTMLElement, title: string): void {
  const table = holder.querySelector("table");
  const { style, ...inner } = table ? heatMap(table) : chart(holder.querySelector("svg") as SVGSVGElement);
  const heading = wrap(title, inner.width, true);
  const top = MARGIN + heading.length * LINE + MARGIN / 2;
  const [width, height] = [inner.width + 2 * MARGIN, top + inner.height + MARGIN];

  const file = make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-size": TEXT });
  const drawing = make("g", { transform: `translate(${MARGIN} ${top})` });
  for (const name of PAINT) file.setAttribute(name, style.getPropertyValue(name));
  file.setAttribute("fill", style.getPropertyValue("--ink"));
  for (const node of inner.nodes) drawing.append(node);
  file.append(
    make("title", {}, title),
    make("rect", {
      width,
      height,
      fill: style.getPropertyValue("--surface") || style.getPropertyValue("--card"),
    }),
    ...heading.map((line, i) =>
      make("text", { x: MARGIN, y: MARGIN + TEXT + i * LINE, "font-weight": 600 }, line),
    ),
    drawing,
  );

  // XML forbids most control characters, and users' text may hold them.
  const text = new XMLSerializer().serializeToString(file).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["chart"];
  download(`${words.join("-").slice(0, 60)}.svg`, text, "image/svg+xml");
}

function make(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

function chart(svg: SVGSVGElement): Drawing {
  const { width, height } = svg.viewBox.baseVal;
  return { width, height, nodes: paintedChildren(svg), style: getComputedStyle(svg) };
}

/** A table redrawn whole, with cells of one size and its headings on end if they are wider than that. */
function heatMap(table: HTMLTableElement): Drawing {
  const style = getComputedStyle(table);
  const [head = [], ...body] = [...table.rows].map((row) => [...row.cells]);
  const text = (cell: Element) => shorten(cell.textContent ?? "", 20 * TEXT);
  const room = (cells: Element[]) =>
    cells.reduce((most, cell) => Math.max(most, textWidth(text(cell))), 0) + TEXT;
  const [left, heads] = [room([head[0], ...body.map((row) => row[0])]), room(head.slice(1))];
  const upright = heads * head.length > 60 * TEXT;
  const across = Math.max(room(body.flatMap((row) => row.slice(1))), upright ? 2 * TEXT : heads);
  const [down, top] = [2 * TEXT, upright ? heads : 2 * TEXT];
  const label = (cell: Element, x: number, y: number, anchor: string, turn = 0) =>
    make(
      "text",
      { transform: `translate(${x} ${y}) rotate(${turn})`, dy: "0.35em", "text-anchor": anchor },
      text(cell),
    );
  const nodes = [head, ...body].flatMap((row, r) =>
    row.flatMap((cell, c) => {
      const [x, y] = [left + (c - 1) * across, top + (r - 1) * down];
      if (c === 0) return label(cell, left - TEXT / 2, y + down / 2, "end");
      if (r === 0 && upright) return label(cell, x + across / 2, top - TEXT / 2, "start", -90);
      const words = cell.textContent ? [label(cell, x + across / 2, y + down / 2, "middle")] : [];
      if (r === 0) return words;
      const shade = Number(cell.style.getPropertyValue("--amount"));
      const fill = shade ? getComputedStyle(cell).getPropertyValue("--tone") : "none";
      const paint = { fill, "fill-opacity": 0.07 + 0.43 * shade, stroke: style.getPropertyValue("--line") };
      return [make("rect", { x, y, width: across, height: down, ...paint }), ...words];
    }),
  );
  return { width: left + (head.length - 1) * across, height: top + body.length * down, nodes, style };
}

/** Copies of an element's children, each with the paint that it does not inherit written as attributes. */
function paintedChildren(parent: Element): Node[] {
  const inherited = getComputedStyle(parent);
  return [...parent.childNodes].flatMap((child) => {
    if (!(child instanceof Element)) return child.cloneNode();
    if (child.classList.contains("chart-control")) return [];
    const copy = child.cloneNode() as Element;
    const style = getComputedStyle(child);
    for (const name of ["class", "tabindex", "role"]) copy.removeAttribute(name);
    for (const name of PAINT) {
      const value = style.getPropertyValue(name);
      if (value !== inherited.getPropertyValue(name)) copy.setAttribute(name, value);
    }
    copy.append(...paintedChildren(child));
    return copy;
  });
}
