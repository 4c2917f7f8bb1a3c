"""Any blocks as LaTeX or Markdown. A chart becomes the table of its numbers, and buttons are left out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import cast

from ..views.blocks import grid, strong
from ..views.shapes import Bars, Block, Grid, Icons, Line, Math, Plot
from .tex import maths_tex, one_line, text_tex

PREAMBLE = r"% Needs \usepackage{amsmath,graphicx}, and XeLaTeX or LuaLaTeX for letters that are not Latin."


def to_latex(blocks: Iterable[Block]) -> str:
    """A fragment to paste into a document."""
    return "\n\n".join([PREAMBLE, *_Latex().paragraphs(blocks)]) + "\n"


def to_markdown(blocks: Iterable[Block]) -> str:
    """CommonMark with pipe tables and dollar maths, as GitHub and Jupyter read it."""
    return "\n\n".join(_Markdown().paragraphs(blocks)) + "\n"


def _numbers(chart: Bars | Plot | Icons) -> Grid | None:
    if chart["type"] == "plot":
        return chart.get("numbers")
    if chart["type"] == "icons":
        counts = [[group["name"], str(group["lit"]), str(group["total"])] for group in chart["groups"]]
        return grid(chart["title"], ["", "Filled in", "Out of"], counts)
    values = [
        [f"{group['name']}: {bar['name']}" if "name" in bar else group["name"], bar["text"]]
        for group in chart["groups"]
        for bar in group["bars"]
    ]
    ends = "− {}, + {}".format(*chart["ends"]) if "ends" in chart else "Value"
    return grid(chart["title"], ["", ends], values)


class _Writer(ABC):
    """Walks the blocks. The abstract methods take text that is already escaped, but for `text` and `code`."""

    styles: dict[str, tuple[str, str]]  # what goes before and after a span in each style

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def inline(self, tex: str) -> str: ...

    @abstractmethod
    def display(self, tex: str) -> str: ...

    @abstractmethod
    def heading(self, text: str, depth: int) -> str: ...

    @abstractmethod
    def table(self, head: list[str], rows: list[list[str]], right: list[bool]) -> str: ...

    @abstractmethod
    def code(self, text: str) -> str: ...

    def paragraph(self, text: str) -> str:
        return text.strip()

    def paragraphs(self, blocks: Iterable[Block], depth: int = 0) -> Iterator[str]:
        for block in blocks:
            if block["type"] == "heading":
                yield self.heading(self.text(block["text"]), depth)
            elif block["type"] == "prose" or block["type"] == "notice":
                yield self.paragraph(self.line(block["line"]))
            elif block["type"] == "formula":
                yield self.display(maths_tex(block["math"]))
            elif block["type"] == "grid":
                rows = [[self.line(cell["line"]) for cell in row] for row in block["rows"]]
                right = [side == "end" for side in block["align"]]
                yield self.table(list(map(self.line, block["head"])), rows, right)
            elif block["type"] == "group":
                if block["title"]:
                    yield self.heading(self.text(block["title"]), depth)
                yield from self.paragraphs(block["blocks"], depth + bool(block["title"]))
            elif block["type"] == "code":
                yield self.line([strong(block["title"])])
                yield self.code(block["text"])
            elif block["type"] != "button" and (numbers := _numbers(block)):
                yield self.line([strong(block["title"])])
                yield from self.paragraphs([numbers])

    def line(self, line: Line) -> str:
        # Neighbouring plain spans are escaped as one, so that markup cannot be spelt across them.
        written, plain = "", ""
        for span in line:
            if isinstance(span, str):
                plain += span
            elif "tag" in span:
                written, plain = written + self.text(plain) + self.inline(maths_tex(cast(Math, span))), ""
            elif span.get("style") in self.styles and span["text"].strip():
                before, after = self.styles[span["style"]]
                lead, text, trail = one_line(span["text"]).partition(one_line(span["text"]).strip())
                written, plain = written + self.text(plain + lead) + before + self.text(text) + after, trail
            else:
                plain += span["text"]
        return written + self.text(plain)


class _Latex(_Writer):
    def __init__(self) -> None:
        self.styles = {
            "strong": (r"\textbf{", "}"),
            "code": (r"\texttt{", "}"),
            "struck": (r"{\sbox0{", r"}\mbox{\rlap{\rule[0.5ex]{\wd0}{0.4pt}}\usebox0}}"),
        }

    def text(self, text: str) -> str:
        return text_tex(text)

    def inline(self, tex: str) -> str:
        return rf"$\displaystyle {tex}$"

    def display(self, tex: str) -> str:
        """TeX breaks a long formula by itself only when it is set inline."""
        return rf"\begin{{flushleft}}\lineskiplimit=4pt \lineskip=4pt {self.inline(tex)}\end{{flushleft}}"

    def heading(self, text: str, depth: int) -> str:
        return rf"\{'sub' * min(depth + 1, 2)}section*{{{text}}}"

    def table(self, head: list[str], rows: list[list[str]], right: list[bool]) -> str:
        """Shrunk to the line's width if it is wider."""
        stretch = 2.2 if any(r"\frac" in cell for row in rows for cell in row) else 1.2
        lines = [
            rf"\begin{{flushleft}}\renewcommand{{\arraystretch}}{{{stretch}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join('lr'[side] for side in right)}}}",
            " & ".join(head) + r" \\ \hline",
            *(" & ".join(row) + r" \\" for row in rows),
            r"\end{tabular}}\end{flushleft}",
        ]
        return "\n".join(lines)

    def code(self, text: str) -> str:
        """Not `verbatim`, which the code itself could end."""
        lines = ("~".join(map(text_tex, line.expandtabs().split(" "))) for line in text.splitlines())
        body = "".join(f"\\mbox{{{line}}}\\par\n" for line in lines)
        return f"\\begin{{flushleft}}\\ttfamily\n{body}\\end{{flushleft}}"


class _Markdown(_Writer):
    MARKUP = re.compile(r"[\\`*_\[\]<>|$#&~{}^@]|:(?=/)|(?<=www)\.", re.IGNORECASE)  # and bare links

    def __init__(self) -> None:
        self.styles = {"strong": ("**", "**"), "struck": ("~~", "~~")}

    def text(self, text: str) -> str:
        return self.MARKUP.sub(r"\\\g<0>", one_line(text))

    def paragraph(self, text: str) -> str:
        """At the start of a line, these would begin a list or a rule."""
        return re.sub(r"^(\d*)([-+=.):])(?!\d)", r"\1\\\2", text.strip())

    def inline(self, tex: str) -> str:
        return f"${tex.strip()}$" if tex.strip() else ""

    def display(self, tex: str) -> str:
        return f"$${tex.strip()}$$"

    def heading(self, text: str, depth: int) -> str:
        return f"{'#' * min(depth + 2, 6)} {text}"

    def table(self, head: list[str], rows: list[list[str]], right: list[bool]) -> str:
        rule = ["---:" if side else ":---" for side in right]
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows])

    def code(self, text: str) -> str:
        fence = "`" * (max(map(len, re.findall("`+", text + " ``"))) + 1)
        return f"{fence}\n{text.rstrip()}\n{fence}"
