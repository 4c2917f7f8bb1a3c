import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";

const WhyDialog = lazy(async () => (await import("./WhyDialog")).WhyDialog);

export function WhyButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Why is my answer different?
      </Button>
      {open && <WhyDialog onClose={() => setOpen(false)} />}
    </>
  );
}
