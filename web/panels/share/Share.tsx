import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";

const ShareDialog = lazy(async () => (await import("./ShareDialog")).ShareDialog);

export function Share() {
  const [sharing, setSharing] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setSharing(true)}>
        Share
      </Button>
      {sharing && <ShareDialog onClose={() => setSharing(false)} />}
    </>
  );
}
