import { Blocks } from "../charts/Blocks";
import type { Api, Block, Reveal } from "../engine/api";
import { useReply } from "../state/hooks";
import type { Op, Reply } from "../state/reply";
import { Dialog } from "../ui/Dialog";
import { ReplyView } from "./ReplyView";

export function RevealDialog({ action, onClose }: { action: Reveal; onClose: () => void }) {
  const reply = useReply(action.op as Op, action.args as Api[Op]["args"]) as Reply<Block[]>;
  return (
    <Dialog title={action.title} wide onClose={onClose}>
      <ReplyView reply={reply}>{(blocks) => <Blocks blocks={blocks} />}</ReplyView>
    </Dialog>
  );
}
