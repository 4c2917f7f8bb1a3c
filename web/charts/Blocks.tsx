import { h } from "preact";
import { useContext } from "preact/hooks";
import type { Block, Button, Code, Group } from "../engine/api";
import { ActionContext } from "../ui/actions";
import { Line } from "../ui/Line";
import { lazy } from "../ui/lazy";
import { Maths } from "../ui/Math";
import { narrow } from "../ui/narrow";
import { toneClass } from "../ui/tone";
import { BarsView } from "./Bars";
import { CopyButton } from "./CopyButton";
import { Fold } from "./Fold";
import { GridView } from "./Grid";
import { NoticeView } from "./Notice";
import { Scroller } from "./Scroller";
import "./blocks.css";

const IconsView = lazy(async () => (await import("./Icons")).IconsView);
const PlotView = lazy(async () => (await import("./Plot")).PlotView);

interface Props {
  blocks: Block[];
  /** The level of the outermost headings. */
  level?: number;
}

/** Draws whatever Python has to show. */
export function Blocks({ blocks, level = 3 }: Props) {
  return <div class="blocks">{drawAll(blocks, level)}</div>;
}

/** Blocks are keyed by their turn within their type, so a notice that comes and goes closes no fold. */
function drawAll(blocks: Block[], level: number) {
  const turns = new Map<string, number>();
  return blocks.map((block) => {
    const turn = (turns.get(block.type) ?? 0) + 1;
    turns.set(block.type, turn);
    return <BlockView key={block.type + turn} block={block} level={level} />;
  });
}

function BlockView({ block, level }: { block: Block; level: number }) {
  switch (block.type) {
    case "heading":
      return heading(block.text, level);
    case "prose":
      return (
        <p class="block-prose">
          <Line line={block.line} />
        </p>
      );
    case "notice":
      return <NoticeView notice={block} />;
    case "formula":
      return (
        <Scroller name="Formula" class={`block-formula ${toneClass(block.class_index)}`}>
          <Maths math={block.math} />
        </Scroller>
      );
    case "grid":
      return <GridView grid={block} />;
    case "bars":
      return <BarsView bars={block} />;
    case "plot":
      return <PlotView plot={block} />;
    case "icons":
      return <IconsView icons={block} />;
    case "code":
      return <CodeView code={block} />;
    case "button":
      return <ButtonView button={block} />;
    case "group":
      return <GroupView group={block} level={level} />;
  }
}

function heading(text: string, level: number) {
  return h(`h${Math.min(level, 6)}`, { class: "block-heading" }, <Line line={[text]} />);
}

function CodeView({ code }: { code: Code }) {
  return (
    <div class="block-code">
      <div class="block-code-head">
        <span>{code.title}</span>
        <CopyButton name="Copy" text={async () => code.text} />
      </div>
      <Scroller name={code.title} class="block-code-text">
        <pre dir="ltr">{code.text}</pre>
      </Scroller>
    </div>
  );
}

function ButtonView({ button }: { button: Button }) {
  const act = useContext(ActionContext);
  return (
    <button type="button" class="button block-button" onClick={() => act(button.action)}>
      {button.text}
    </button>
  );
}

function GroupView({ group, level }: { group: Group; level: number }) {
  if (group.layout === "fold") {
    return (
      <Fold title={group.title}>
        <Blocks blocks={group.blocks} level={level} />
      </Fold>
    );
  }
  const steps = sharedSteps(group.blocks);
  // Stacked, three cards of the same steps would run to several screens.
  const folding = group.layout === "across" && steps > 0 && group.blocks.length > 2 && narrow.value;
  const inside = drawAll(
    folding ? foldedAfterFirst(group.blocks) : group.blocks,
    group.title ? level + 1 : level,
  );
  return (
    <section class="blocks block-section">
      {group.title && heading(group.title, level)}
      {group.layout === "across" && !folding ? (
        <div class={steps ? "block-across block-level" : "block-across"} style={{ "--steps": steps }}>
          {inside}
        </div>
      ) : (
        inside
      )}
    </section>
  );
}

function foldedAfterFirst(cards: Block[]): Block[] {
  return cards.map((card, i) => (i > 0 && card.type === "group" ? { ...card, layout: "fold" } : card));
}

/** How many lines each card has, if every one is a title and the same number of formulas; else 0. */
function sharedSteps(cards: Block[]): number {
  const [first = 0, ...rest] = cards.map((card) => {
    const titled = card.type === "group" && card.layout === "section" && card.title;
    return titled && card.blocks.every(({ type }) => type === "formula") ? card.blocks.length + 1 : 0;
  });
  return rest.every((steps) => steps === first) ? first : 0;
}
