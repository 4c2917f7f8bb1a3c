import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Note } from "../../ui/Note";
import { whole } from "../../ui/numerals";

const MOST_CHARACTERS = 2953; // version 40, the largest, with the least error correction
const FINE_VERSION = 25;

export function QrCode({ link }: { link: string }) {
  const [large, setLarge] = useState(false);
  const code = useMemo(() => link.length <= MOST_CHARACTERS && encode(link, { ecc: "L", border: 4 }), [link]);
  if (!code) {
    return (
      <Note>
        This link is too long for a QR code: it has {whole(link.length)} characters, and a code holds{" "}
        {whole(MOST_CHARACTERS)}. Send the link, or use fewer rows.
      </Note>
    );
  }
  const squares = code.data
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const picture = (
    <svg class="qr" viewBox={`0 0 ${code.size} ${code.size}`} role="img" aria-label="QR code of the link">
      <path d={squares} />
    </svg>
  );
  return (
    <div class="stack share-code">
      {picture}
      <Button aria-haspopup="dialog" onClick={() => setLarge(true)}>
        Enlarge for a projector
      </Button>
      {code.version > FINE_VERSION && (
        <p class="muted">This code is very fine. Phones will need to be close.</p>
      )}
      {large && (
        <Dialog title="Scan to open" onClose={() => setLarge(false)}>
          {picture}
        </Dialog>
      )}
    </div>
  );
}
