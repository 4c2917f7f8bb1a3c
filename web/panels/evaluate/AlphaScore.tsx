import { Blocks } from "../../charts/Blocks";
import { inBackground } from "../../state/background";
import { useReply } from "../../state/hooks";
import { ReplyView } from "../ReplyView";
import "./evaluate.css";

/** The cross-validated score against alpha, for the Smoothing tab. */
export function AlphaScore() {
  const reply = useReply("evaluate.sweep", {}, inBackground());
  if (reply.result.value?.length === 0) return null;
  return (
    <section class="stack evaluate-detail">
      <h3 class="block-heading">Which alpha predicts best?</h3>
      <ReplyView reply={reply}>{(blocks) => <Blocks blocks={blocks} level={4} />}</ReplyView>
    </section>
  );
}
