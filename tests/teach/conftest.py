import pytest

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
def ask(open_document):
    """`ask(document, op, **args)`: the result that the page would get."""
    return lambda document, op, **args: open_document(document).ask(op, **args)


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
