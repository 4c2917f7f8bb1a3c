import { h, type VNode } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Math as MathNode } from "../engine/api";
import { ActionContext } from "./actions";
import "./math.css";

const RELATIONS = new Set("=≈∝<>≤≥→⇒");
const OPERATORS = new Set("+−×·÷/");
const FENCES = new Set("()[]");
const TALL = new Set(["mfrac", "munder"]);

interface Wiring {
  press: (node: MathNode) => void;
  anchorOf: (node: MathNode) => string;
}

/**
 * Native MathML that wraps: before a relation if it can, else before an operator.
 * Only Firefox breaks lines inside a `<math>`, so each unbreakable piece gets one of its own.
 * Screen readers take a `<math>` as one whole, so its buttons follow it and are laid over their numbers.
 */
export function Maths({ math, tabIndex = 0 }: { math: MathNode; tabIndex?: number }) {
  const act = useContext(ActionContext);
  const id = useId();
  const targets = clickable(math);
  const wiring: Wiring = {
    press: ({ action }) => action && act(action),
    anchorOf: (node) => `--${id}-${targets.indexOf(node)}`,
  };
  const top = math.tag === "mrow" && !math.action ? (math.children ?? []).flatMap(factors) : [math];
  return (
    <span class="maths" dir="ltr">
      {splitBefore(top, RELATIONS).map((side, i) => (
        <span class="maths-side">
          {splitBefore(side, OPERATORS)
            .flatMap(splitBetweenTall)
            .map((piece, j) => h("math", { displaystyle: "true" }, row(piece, wiring, i + j > 0)))}
        </span>
      ))}
      {targets.map((node) => (
        <button
          type="button"
          class="maths-button"
          tabIndex={tabIndex}
          title={node.hint}
          aria-label={node.hint && node.text ? `${node.text}: ${node.hint}` : node.hint}
          style={{ positionAnchor: wiring.anchorOf(node) }}
          onClick={() => wiring.press(node)}
        />
      ))}
    </span>
  );
}

function clickable(node: MathNode): MathNode[] {
  return node.action ? [node] : (node.children ?? []).flatMap(clickable);
}

/** Runs of nodes, each but the first starting with one of `signs`. */
function splitBefore(nodes: MathNode[], signs: Set<string>): MathNode[][] {
  const runs: MathNode[][] = [];
  nodes.forEach((node, i) => {
    const before = nodes[i - 1];
    if (!before || (isOneOf(node, signs) && !opensTerm(before))) runs.push([]);
    runs.at(-1)?.push(node);
  });
  return runs;
}

/** Tall things written side by side, like a sum and its terms, are wide too. */
function splitBetweenTall(nodes: MathNode[]): MathNode[][] {
  const at = nodes.findIndex((node, i) => i > 0 && isTall(node) && isTall(nodes[i - 1]));
  return at < 0 ? [nodes] : [nodes.slice(0, at), ...splitBetweenTall(nodes.slice(at))];
}

function factors(node: MathNode): MathNode[] {
  const inProduct = (child: MathNode) => isTall(child) || child.text === "×";
  const product = node.tag === "mrow" && !node.action && node.children?.every(inProduct);
  return product ? (node.children ?? []).flatMap(factors) : [node];
}

/** Whether a sign after this node is unary, as in "= −5". */
function opensTerm(node: MathNode | undefined): boolean {
  return isOneOf(node, RELATIONS) || isOneOf(node, OPERATORS) || (node?.tag === "mo" && node.text === "(");
}

function isOneOf(node: MathNode | undefined, signs: Set<string>): boolean {
  return node?.tag === "mo" && signs.has(node.text ?? "");
}

function isTall(node: MathNode): boolean {
  return TALL.has(node.tag) || (node.children?.some(isTall) ?? false);
}

/** Brackets grow only around something tall, so that P(word | class) stays small beside a fraction. */
function row(nodes: MathNode[], wiring: Wiring, continued = false): VNode[] {
  const grown = new Set<number>();
  const open: number[] = [];
  nodes.forEach((node, i) => {
    if (!isOneOf(node, FENCES)) return;
    const start = "([".includes(node.text ?? "") ? void open.push(i) : open.pop();
    if (start !== undefined && nodes.slice(start, i).some(isTall)) grown.add(start).add(i);
  });
  return nodes.map((node, i) => {
    const named = node.tag === "mi" && (node.text?.length ?? 0) > 1;
    if (node.tag !== "mo") return element(node, wiring, named ? { class: "maths-function" } : {});
    const form = continued && i === 0 ? "infix" : opensTerm(nodes[i - 1]) ? "prefix" : undefined;
    const space = node.text === "|" ? "0.25em" : undefined;
    return element(node, wiring, { form, stretchy: String(grown.has(i)), lspace: space, rspace: space });
  });
}

function element(node: MathNode, wiring: Wiring, attributes: object = {}): VNode {
  const { action, children } = node;
  const button = action && {
    class: "maths-action",
    style: { anchorName: wiring.anchorOf(node) },
    onClick: () => wiring.press(node),
  };
  // Browsers trim the spaces at the ends of a leaf.
  const content = children ? row(children, wiring) : node.text?.replace(/^ | $/g, "\u00a0");
  return h(node.tag as string, { ...attributes, ...button }, content) as VNode;
}
