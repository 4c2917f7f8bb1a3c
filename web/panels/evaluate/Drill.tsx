import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Blocks } from "../../charts/Blocks";
import type { Action, Api, Block, Reveal } from "../../engine/api";
import { rows } from "../../state/document";
import { useReply } from "../../state/hooks";
import type { Op, Reply, ReplyOptions } from "../../state/reply";
import { ActionContext } from "../../ui/actions";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { perform } from "../actions";
import { ReplyView } from "../ReplyView";

interface Props {
  /** Added to each action's own arguments. */
  args: object;
  options: () => ReplyOptions<unknown>;
  children: ComponentChildren;
}

/** Opens what is clicked inside it from the results that a background worker holds, with a way back. */
export function Drill({ args, options, children }: Props) {
  const [trail, setTrail] = useState<Reveal[]>([]);
  const act = useCallback((action: Action) => {
    setTrail((before) => (action.do === "reveal" ? [...before, action] : []));
    if (action.do !== "reveal") perform(action);
  }, []);
  // After an undo, the same numbers would stand for other rows.
  useSignalEffect(() => {
    rows.value;
    setTrail((before) => (before.length ? [] : before));
  });
  const step = trail.at(-1);
  return (
    <ActionContext.Provider value={act}>
      {children}
      {step && (
        <Dialog title={step.title} wide onClose={() => setTrail([])}>
          <Step key={trail.length} op={step.op} args={{ ...step.args, ...args }} options={options}>
            {trail.length > 1 && <Button onClick={() => setTrail(trail.slice(0, -1))}>Back</Button>}
          </Step>
        </Dialog>
      )}
    </ActionContext.Provider>
  );
}

function Step({ op, args, options, children }: Props & { op: string }) {
  const reply = useReply(op as Op, args as Api[Op]["args"], options() as object) as Reply<Block[]>;
  const element = useRef<HTMLDivElement>(null);
  // What was clicked has gone, and the focus would go with it.
  useLayoutEffect(() => element.current?.parentElement?.focus(), []);
  return (
    <div ref={element} class="stack drill">
      {children}
      <ReplyView reply={reply}>{(blocks) => <Blocks blocks={blocks} />}</ReplyView>
    </div>
  );
}
