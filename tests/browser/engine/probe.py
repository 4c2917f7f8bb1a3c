"""Handlers that the engine's tests copy into a worker."""

from importlib import import_module
from pathlib import Path
from time import perf_counter

from clearbayes.app.dispatch import handler


@handler
def document(bench):
    return {"title": bench.setup["title"], "rows": list(bench.rows)}


@handler
def size(bench):
    return len(bench.rows)


@handler
def run(bench, code):
    names = {"bench": bench, "Path": Path, "import_module": import_module}
    exec(code, names)
    return names.get("result")


@handler
def job(bench, steps, then=""):
    """Every title and row count that the job saw. Each step uses up the worker's time slice."""
    seen = set()
    try:
        for step in range(steps):
            seen.add((bench.setup["title"], len(bench.rows)))
            end = perf_counter() + 0.01
            while perf_counter() < end:
                pass
            yield {"fraction": step / steps, "text": "Working"}
    finally:
        Path("/tmp/job-closed").touch()
    run(bench, then)
    return sorted(seen)
