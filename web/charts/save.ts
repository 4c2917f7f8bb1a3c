import { download } from "../ui/transfer";
import { LINE, TEXT, wrap } from "./text";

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

/** Downloads a chart as a file that needs no style sheet, with its title and background. */
export function saveSvg(chart: SVGSVGElement, title: string): void {
  const style = getComputedStyle(chart);
  const inner = chart.viewBox.baseVal;
  const heading = wrap(title, inner.width, true);
  const top = MARGIN + heading.length * LINE + MARGIN / 2;
  const [width, height] = [inner.width + 2 * MARGIN, top + inner.height + MARGIN];

  const file = make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-size": TEXT });
  const drawing = make("g", { transform: `translate(${MARGIN} ${top})` });
  for (const name of PAINT) file.setAttribute(name, style.getPropertyValue(name));
  drawing.append(...paintedChildren(chart));
  file.append(
    make("title", {}, title),
    make("rect", { width, height, fill: style.backgroundColor }),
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
