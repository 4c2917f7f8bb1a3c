"""The shapes in which Python hands results to the page, which draws them and computes nothing.

A `class_index` is a class's position in sorted order. The page gives each class one colour everywhere.
Every number is finite, and comes with its text wherever a reader sees it.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Reveal(TypedDict):
    """On a click, call a handler that returns blocks, and show them in a dialog."""

    do: Literal["reveal"]
    title: str
    op: str
    args: dict[str, Any]


class Change(TypedDict):
    """On a click, change the document, as one step that can be undone."""

    do: Literal["change"]
    settings: NotRequired[dict[str, Any]]  # settings to replace
    setup: NotRequired[dict[str, Any]]  # fields to replace, such as the query or the columns
    row: NotRequired[int]  # a training row to take as the query and scroll to


Action: TypeAlias = Reveal | Change


class Math(TypedDict):
    """A MathML element: a leaf with `text`, or a node with `children`."""

    tag: Literal["mrow", "mfrac", "msub", "msup", "msqrt", "munder", "mi", "mn", "mo", "mtext"]
    text: NotRequired[str]
    children: NotRequired[list["Math"]]
    action: NotRequired[Action]
    hint: NotRequired[str]  # the accessible name and tooltip of an action


class Styled(TypedDict):
    text: str
    class_index: NotRequired[int]
    strength: NotRequired[float]  # tint the background in the class's colour, from 0 to 1
    style: NotRequired[Literal["strong", "muted", "code", "struck"]]
    hint: NotRequired[str]
    action: NotRequired[Action]


Span: TypeAlias = str | Styled | Math
Line: TypeAlias = list[Span]


class Heading(TypedDict):
    type: Literal["heading"]
    text: str


class Prose(TypedDict):
    type: Literal["prose"]
    line: Line


class Notice(TypedDict):
    type: Literal["notice"]
    level: Literal["info", "good", "warning", "error"]
    line: Line


class Equation(TypedDict):
    """One equation. It may wrap between the children of its top `mrow`."""

    type: Literal["formula"]
    math: Math
    class_index: NotRequired[int]


class Cell(TypedDict):
    line: Line
    bar: NotRequired[float]  # a bar behind the text, from 0 to 1 of the cell's width
    shade: NotRequired[float]  # a heat-map background, from 0 to 1
    class_index: NotRequired[int]  # the colour of the bar or shade


class Grid(TypedDict):
    """A table. The first cell of each row is its header."""

    type: Literal["grid"]
    title: str  # its accessible name
    head: list[Line]
    align: list[Literal["start", "end"]]
    rows: list[list[Cell]]
    current: NotRequired[int]  # a row to highlight


class Bar(TypedDict):
    start: float
    end: float
    text: str
    name: NotRequired[str]  # of the series, where a group has several bars
    class_index: NotRequired[int]


class BarGroup(TypedDict):
    name: str
    bars: list[Bar]
    strong: NotRequired[bool]


class Bars(TypedDict):
    """Horizontal bars on one scale. In a walk (a waterfall chart), each starts where the last one ended."""

    type: Literal["bars"]
    title: str
    groups: list[BarGroup]
    walk: NotRequired[bool]
    ends: NotRequired[tuple[str, str]]  # what the left and right directions mean


class Axis(TypedDict):
    name: str
    low: float
    high: float
    log: NotRequired[bool]
    percent: NotRequired[bool]


class Series(TypedDict):
    name: str  # its direct label; "" for none
    draw: Literal["line", "dashed", "area", "dots"]
    x: list[float]
    y: list[float]
    class_index: NotRequired[int]


class Mark(TypedDict):
    """A labelled straight line at `x` or `y`, or a labelled point where it has both."""

    text: str
    x: NotRequired[float]
    y: NotRequired[float]
    class_index: NotRequired[int]


class Plot(TypedDict):
    type: Literal["plot"]
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    marks: list[Mark]
    numbers: NotRequired[Grid]  # the same as text, unless a table beside the plot has it


class IconGroup(TypedDict):
    name: str
    class_index: int
    lit: int
    total: int


class Icons(TypedDict):
    """A counting picture: one figure for each of `total`, with `lit` of them filled in."""

    type: Literal["icons"]
    title: str
    groups: list[IconGroup]


class Code(TypedDict):
    type: Literal["code"]
    title: str
    text: str


class Button(TypedDict):
    type: Literal["button"]
    text: str
    action: Action


class Group(TypedDict):
    """Blocks kept together: a titled section, a closed disclosure, or cards side by side where they fit."""

    type: Literal["group"]
    layout: Literal["section", "fold", "across"]
    title: str
    blocks: list["Block"]


Block: TypeAlias = Heading | Prose | Notice | Equation | Grid | Bars | Plot | Icons | Code | Button | Group
