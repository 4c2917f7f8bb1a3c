"""Write web/engine/api.ts: the TypeScript for every type that crosses between Python and the page.

It reads types from the source, where it sees names as they are written. The settings and constants are
computed, so it imports those.
"""

import ast
import json
import os
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from clearbayes.app import constants
from clearbayes.document import setting_types

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "py"
# These are exported whole, whether or not a handler uses them.
SHAPES = ["document", "views.shapes", "app.replies", "teach.gallery", "teach.course.shapes"]
PLAIN = {"str": "string", "int": "number", "float": "number", "bool": "boolean"}


@cache
def read(module: str) -> tuple[dict[str, ast.stmt], dict[str, tuple[str, str]]]:
    """A module's top-level definitions, and the (module, name) behind each name that it imports."""
    path = SOURCE.joinpath(*module.split("."))
    package = module if path.is_dir() else module.rpartition(".")[0]
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not path.exists():
        return {}, {}
    tree = ast.parse(path.read_text(encoding="utf-8"), path)
    defined: dict[str, ast.stmt] = {}
    for node in tree.body:
        match node:
            case (
                ast.ClassDef(name=name)
                | ast.FunctionDef(name=name)
                | ast.AnnAssign(target=ast.Name(id=name))
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                defined[name] = node
    imported = {
        alias.asname or alias.name: (
            resolve_name("." * line.level + (line.module or ""), package),
            alias.name,
        )
        for line in ast.walk(tree)
        if isinstance(line, ast.ImportFrom)
        for alias in line.names
    }
    return defined, imported


def is_type(node: ast.stmt) -> bool:
    if isinstance(node, ast.AnnAssign):
        return ast.unparse(node.annotation) == "TypeAlias"
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Subscript | ast.BinOp)
    return isinstance(node, ast.ClassDef) and bool(node.bases)


class Translator:
    def __init__(self) -> None:
        self.names: dict[tuple[str, str], str] = {}
        self.declarations: list[str] = []

    def named(self, module: str, name: str) -> str:
        """Declare a type on its first use. A name that is taken gets its module's name in front."""
        defined, imported = read(module)
        if name not in defined and name in imported:
            return self.named(*imported[name])
        if name == "Settings":
            return name
        if name not in defined or not is_type(defined[name]):
            if name not in ("Any", "object"):
                print(f"{module}.{name} is not a JSON type; the page sees `unknown`.", file=sys.stderr)
            return "unknown"
        if (module, name) not in self.names:
            prefix = module.rpartition(".")[2].title() if name in self.names.values() else ""
            self.names[module, name] = prefix + name
            self.declarations.append(self.declare(module, prefix + name, defined[name]))
        return self.names[module, name]

    def declare(self, module: str, name: str, node: ast.stmt) -> str:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            return f"export type {name} = {self.type(module, node.value)};"
        assert isinstance(node, ast.ClassDef)
        bases = [self.type(module, base) for base in node.bases if ast.unparse(base) != "TypedDict"]
        partial = any(ast.unparse(keyword) == "total=False" for keyword in node.keywords)
        lines = [f"export interface {name}{' extends ' * bool(bases)}{', '.join(bases)} {{"]
        for field in node.body:
            if isinstance(field, ast.AnnAssign):
                wrapper = ast.unparse(field.annotation).partition("[")[0]
                optional = wrapper == "NotRequired" or (partial and wrapper != "Required")
                kind = self.type(module, field.annotation)
                lines.append(f"  {ast.unparse(field.target)}{'?' * optional}: {kind};")
        return "\n".join([*lines, "}"])

    def type(self, module: str, node: ast.expr | None) -> str:
        match node:
            case ast.Constant(value=None):
                return "null"
            case ast.Constant(value=str(text)):
                return self.type(module, ast.parse(text, mode="eval").body)
            case ast.Name(id=name):
                return PLAIN.get(name) or self.named(module, name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in read(module)[1]:
                return self.named(".".join(read(module)[1][owner]), name)
            case ast.BinOp(left=left, right=right):
                return f"{self.type(module, left)} | {self.type(module, right)}"
            case ast.Subscript(value=ast.Name(id=generic), slice=inner):
                return self.generic(module, generic, inner.elts if isinstance(inner, ast.Tuple) else [inner])
        return "unknown"

    def generic(self, module: str, name: str, parts: list[ast.expr]) -> str:
        if name == "Literal":
            return " | ".join(json.dumps(ast.literal_eval(part)) for part in parts)
        kinds = [self.type(module, part) for part in parts]
        if name in ("list", "Sequence") or ast.unparse(parts[-1]) == "...":
            return f"Array<{kinds[0]}>"
        if name == "tuple":
            return f"[{', '.join(kinds)}]"
        if name in ("dict", "Mapping"):
            return f"{{ [key: string]: {kinds[1]} }}"
        return kinds[0] if name in ("Job", "NotRequired", "Required") else "unknown"

    def settings(self) -> str:
        def written(kind: Any) -> str:
            return kind.__name__ if isinstance(kind, type) else repr(kind).replace("typing.", "")

        types = {name: ast.Constant(written(kind)) for name, kind in setting_types().items()}
        lines = [f"  {name}: {self.type('clearbayes.document', kind)};" for name, kind in types.items()]
        return "\n".join(["export interface Settings {", *lines, "}"])

    def constants(self) -> list[str]:
        module, values = constants.__name__, vars(constants)
        return [
            f"export const {name}: {self.type(module, node.annotation)} = {json.dumps(values[name])};"
            for name, node in read(module)[0].items()
            if isinstance(node, ast.AnnAssign)
        ]

    def operation(self, module: str, function: ast.FunctionDef) -> str:
        """A handler's entry in `Api`. Its first parameter is the workbench, which the page does not send."""
        given = function.args
        defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults + given.kw_defaults
        fields = [
            f"{parameter.arg}{'?' * (default is not None)}: {self.type(module, parameter.annotation)}"
            for parameter, default in list(zip(given.args + given.kwonlyargs, defaults, strict=True))[1:]
        ]
        args = f"{{ {'; '.join(fields)} }}" if fields else "Record<string, never>"
        result = self.type(module, function.returns)
        return f'  "{module.rpartition(".")[2]}.{function.name}": {{ args: {args}; result: {result} }};'


def typescript() -> str:
    translator = Translator()
    translator.named("clearbayes.jobs", "Progress")
    for module in (f"clearbayes.{name}" for name in SHAPES):
        for name, node in read(module)[0].items():
            if is_type(node):
                translator.named(module, name)
    handlers = sorted((SOURCE / "clearbayes/app/handlers").glob("*.py"))
    operations = [
        translator.operation(module, node)
        for module in (f"clearbayes.app.handlers.{path.stem}" for path in handlers)
        for node in read(module)[0].values()
        if isinstance(node, ast.FunctionDef) and "handler" in map(ast.unparse, node.decorator_list)
    ]
    values = translator.constants()
    return "\n\n".join(
        [
            "// Generated from py/clearbayes by `npm run types`. Do not edit.",
            translator.settings(),
            *translator.declarations,
            "\n".join(["export interface Api {", *operations, "}"]),
            "\n".join([*values, ""]),
        ]
    )


if __name__ == "__main__":
    draft = ROOT / f".cache/api-{os.getpid()}.ts"  # another build may be reading the old one
    draft.parent.mkdir(exist_ok=True)
    draft.write_text(typescript(), encoding="utf-8")
    draft.replace(ROOT / "web/engine/api.ts")
