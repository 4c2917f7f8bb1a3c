import json

import pytest

from clearbayes.app.dispatch import Session
from clearbayes.teach.gallery import load


@pytest.fixture
def example():
    """`example(id, query=None, **settings)`: a document from the gallery."""

    def example(id, query=None, **settings):
        document = load(id)
        document["settings"] |= settings
        if query is not None:
            document["query"]["cells"] = [*query, ""]
        return document

    return example


@pytest.fixture
def ask():
    """`ask(document, op, **args)`: the result that the page would get."""

    def ask(document, op, **args):
        session, request = Session(), {"op": op, "args": args}
        if document:
            setup = {key: value for key, value in document.items() if key != "rows"}
            request |= {"splice": {"start": 0, "remove": 0, "rows": document["rows"]}, "setup": setup}
        while "job" in (reply := json.loads(session.dispatch(json.dumps(request)))):
            request = {"resume": reply["job"]}
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply["result"]

    return ask


@pytest.fixture
def plain():
    """`plain(blocks)`: their text, with a line for each block or table row."""

    def plain(shape):
        match shape:
            case str():
                return shape
            case list():
                return "".join(map(plain, shape))
            case {"tag": "mfrac", "children": children}:
                return "/".join(map(plain, children))
            case {"type": "grid", "rows": rows}:
                return "".join(" | ".join(plain(cell["line"]) for cell in row) + "\n" for row in rows)
            case {"type": "group"}:
                return f"{shape['title']}\n{plain(shape['blocks'])}"
        inside = next((shape[key] for key in ("line", "math", "children", "text") if key in shape), "")
        return plain(inside) + "\n" * ("type" in shape)

    return plain
