"""A source's figures, for as long as the document is the one that they were printed for."""

from ..views.shapes import Block
from .workbench import Workbench


def printed_figures(bench: Workbench) -> list[Block]:
    setup, citation = bench.setup, bench.setup["citation"]
    if not citation or (setup["settings"], setup["query"]) != (citation["settings"], citation["query"]):
        return []
    if bench.checksum != citation["checksum"]:
        return []
    # The opening example cites nothing, so these are kept off the start-up path.
    from ..teach.printed import printed_beside_exact
    from .questions import current_question

    return printed_beside_exact(current_question(bench), citation["figures"])
