"""Write the gallery as JSON, which the page fetches without Python: `python gallery.py FOLDER`."""

import json
import sys
from pathlib import Path

from clearbayes.teach import gallery


def write(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    catalogue = gallery.catalogue()
    write(folder / "opening-document.json", gallery.load(gallery.OPENING))
    write(folder / "site/examples/index.json", catalogue)
    for entry in catalogue:
        write(folder / f"site/examples/{entry['id']}.json", gallery.load(entry["id"]))
