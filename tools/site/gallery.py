"""Write the examples and lessons as JSON, for the page to fetch: `python gallery.py FOLDER`."""

import json
import sys
from pathlib import Path

from clearbayes.app.questions import question_from
from clearbayes.teach import gallery
from clearbayes.teach.course.replay import replay_all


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
    lessons = replay_all(question_from)
    entries = [{"id": each["id"], "title": each["title"], "about": each["about"]} for each in lessons]
    write(folder / "site/lessons/index.json", entries)
    for lesson in lessons:
        write(folder / f"site/lessons/{lesson['id']}.json", lesson)
