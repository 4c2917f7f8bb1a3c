import pytest

from clearbayes.document import new_document
from clearbayes.teach import gallery


@pytest.fixture
def example(open_document):
    return lambda name: open_document(gallery.load(name))


@pytest.fixture
def table(open_document):
    """`table({name: kind}, rows)`, where each row ends with its label."""

    def table(kinds, rows):
        kinds = [*(kinds.items() if isinstance(kinds, dict) else kinds), ("label", "category")]
        columns = [{"name": name, "kind": kind, "distribution": "gaussian"} for name, kind in kinds]
        return open_document(new_document("", columns, len(columns) - 1, [list(row) for row in rows]))

    return table
