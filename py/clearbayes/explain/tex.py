"""Text and formulas in TeX's notation. Whatever a user typed comes out as text, never as a command."""

import re
import unicodedata

from ..views.shapes import Math

_GREEK = {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεθμπρστφχω"}
_SIGNS = {
    "×": "times", "·": "cdot", "÷": "div", "±": "pm", "≈": "approx", "∝": "propto", "≠": "ne", "≤": "le",
    "≥": "ge", "→": "to", "←": "gets", "↑": "uparrow", "↓": "downarrow", "⇒": "Rightarrow", "∞": "infty",
    "∑": "sum", "∏": "prod", "⋯": "cdots", "…": "ldots", "∣": "mid", "∈": "in", "√": "surd", "✓": "surd",
    "λ": "lambda", "Δ": "Delta", "Π": "Pi", "Σ": "Sigma", "␣": "sqcup",
}  # fmt: skip
_SYMBOLS = {sign: f"\\{name} " for sign, name in (_GREEK | _SIGNS).items()} | {"−": "-"}

# In a formula these are spelt so that Markdown, MathJax, KaTeX and LaTeX all leave them alone.
_RESERVED_IN_MATHS = {
    "\\": r"\backslash ", "{": r"\lbrace ", "}": r"\rbrace ", "[": r"\lbrack ", "]": r"\rbrack ",
    "|": r"\vert ", "*": r"\ast ", "~": r"\sim ", "^": r"\hat{}", "`": r"\grave{}", "<": "{<}", ">": "{>}",
    **{sign: "\\" + sign for sign in "$%&#_"},
}  # fmt: skip
_RESERVED_IN_TEXT = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", "…": r"\ldots{}",
    **{sign: "\\" + sign for sign in "$%&#_{}"},
    **{sign: "{" + sign + "}" for sign in "[]*"},  # a table row that began with one would change the last \\
}  # fmt: skip

_IN_MATHS = _SYMBOLS | _RESERVED_IN_MATHS
_MATHS = str.maketrans(_IN_MATHS)
_TEXT = str.maketrans({sign: f"${tex.strip()}$" for sign, tex in _SYMBOLS.items()} | _RESERVED_IN_TEXT)
_PIECES = re.compile(f"([{re.escape(''.join(_IN_MATHS))}]|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_RAISED = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """The text with each run of spaces, line breaks and control characters as one space."""
    return _BREAKS.sub(" ", text)


def text_tex(text: str) -> str:
    r"""
    >>> print(text_tex(r"50% of \input{x}"))
    50\% of \textbackslash{}input\{x\}
    """
    escaped = re.sub("-(?=-)", "-{}", one_line(text).translate(_TEXT))
    return _RAISED.sub(lambda run: f"${_exponent(run[0])}$", escaped)


def maths_tex(node: Math) -> str:
    """What goes between the dollar signs."""
    text, children = one_line(node.get("text", "")), node.get("children", [])
    if node["tag"] == "mrow":
        return _row(children)
    parts = [maths_tex(child) for child in children]
    match node["tag"]:
        case "mfrac":
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "msub":
            return f"{_base(parts[0])}_{{{parts[1]}}}"
        case "msup":
            return f"{_base(parts[0])}^{{{parts[1]}}}"
        case "munder":
            return rf"\mathop{{{parts[0]}}}\limits_{{{parts[1]}}}"
        case "msqrt":
            return rf"\sqrt{{{_row(children)}}}"
        case "mo" if text == "|":
            return r"\mid"
        case "mi" if len(text) > 1 and text.isascii() and text.isalpha():
            return rf"\operatorname{{{text}}}"
        case "mo" | "mi" | "mn" if len(text) == 1 or re.fullmatch(r"[-+−<>\d.,%∞]*", text):
            symbols = text.translate(_MATHS).strip()
            return symbols.replace(",", "{,}") if node["tag"] == "mn" else text if text in "<>" else symbols
    return "".join(map(_piece, filter(None, _PIECES.split(text))))


def _base(tex: str) -> str:
    """Markdown could take an underscore after a brace for emphasis, so a plain base goes without."""
    return tex if tex.isalnum() else f"{{{tex}}}"


def _piece(piece: str) -> str:
    if piece in _IN_MATHS:
        return f"{{{_IN_MATHS[piece]}}}"
    return _exponent(piece) if _RAISED.fullmatch(piece) else rf"\text{{{piece}}}"


def _exponent(raised: str) -> str:
    return f"{{}}^{{{raised.translate(_LOWERED)}}}"


def _row(children: list[Math]) -> str:
    parts = [maths_tex(child) for child in children]
    if len(parts) > 2 and (parts[0], parts[-1]) == ("(", ")") and any(r"\frac" in part for part in parts):
        parts[0], parts[-1] = r"\left(", r"\right)"
    return " ".join(parts)
