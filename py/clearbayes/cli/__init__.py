"""The `clearbayes` command."""

from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from .arguments import parser
from .console import Console


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 0, or 2 after one line about bad input."""
    console = Console()
    try:
        args = parser().parse_args(argv)
        console.quiet = args.quiet
        import_module(f".{args.command}", __name__).run(args, console)
    except (InputError, OSError, MemoryError) as error:
        console.fail(error)
        return 2
    except KeyboardInterrupt:
        return 130
    console.flush()
    return 0
