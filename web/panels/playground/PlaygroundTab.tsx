import { useLayoutEffect, useMemo } from "preact/hooks";
import { Figure } from "../../charts/Figure";
import { Fold } from "../../charts/Fold";
import type { Plane } from "../../engine/api";
import { openExample } from "../../state/arrival";
import { useReply } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { Line } from "../../ui/Line";
import { toast } from "../../ui/messages";
import { ReplyView } from "../ReplyView";
import { brush, chosen } from "./choices";
import { createMover, type Mover } from "./mover";
import { Surface } from "./Surface";
import { Choices, PointTools } from "./Tools";
import "../../charts/plot.css";
import "./playground.css";

export function PlaygroundTab() {
  const reply = useReply("playground.view", { chosen: chosen.value });
  const mover = useMemo(() => createMover(reply), [reply]);
  useLayoutEffect(() => mover.stop, [mover]);
  return (
    <div class="playground">
      <ReplyView reply={reply}>
        {(plane) => (plane ? <Playground plane={plane} mover={mover} /> : <Invitation />)}
      </ReplyView>
    </div>
  );
}

function Playground({ plane, mover }: { plane: Plane; mover: Mover }) {
  useLayoutEffect(() => {
    if (!plane.classes.some(({ name }) => name === brush.peek())) brush.value = null;
  }, [plane]);
  return (
    <div class="playground-layout">
      <Choices plane={plane} />
      <Figure title={plane.title} numbers={plane.numbers}>
        {(width) => <Surface plane={plane} width={width} mover={mover} />}
      </Figure>
      <div class="playground-words">
        <p class="playground-verdict">
          <Line line={plane.verdict} />
        </p>
        <PointTools plane={plane} mover={mover} />
        <p>Drag the points or the query. Changes go into the training data, and can be undone.</p>
        {plane.notes.map((line) => (
          <p>
            <Line line={line} />
          </p>
        ))}
        <Fold title="How to read it">
          {plane.key.map((text) => (
            <p>{text}</p>
          ))}
        </Fold>
        <details class="block-fold">
          <summary>By keyboard</summary>
          <p id="playground-keys">
            Tab to a point or the query and move it with the arrow keys, holding Shift for long steps. On a
            point, Page Up and Page Down choose another and Delete removes it. On the query, Enter adds a
            point.
          </p>
        </details>
      </div>
    </div>
  );
}

function Invitation() {
  const open = () =>
    openExample("penguins", "Penguins").catch(() =>
      toast("The penguins could not be fetched. Check the connection and try again.", { level: "error" }),
    );
  return (
    <div class="blocks">
      <h3 class="block-heading">The playground needs two number columns</h3>
      <p class="block-prose">
        It draws each row as a point and colours the plane by the class that the model would choose. You can
        drag the points and watch the boundary move. Set two of this table’s columns to “number”, or try it on
        real measurements.
      </p>
      <Button look="primary" class="block-button" onClick={open}>
        Open the penguins
      </Button>
    </div>
  );
}
