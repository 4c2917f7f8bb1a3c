"""Model files: versioned JSON that holds the options and the sufficient statistics."""

import json
import os
from binascii import crc32
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

import numpy as np

from ..data.kinds import Kind
from ..data.vocabulary import Vocabulary
from ..errors import InputError
from ..models.checks import LARGEST
from ..models.counts import Counts
from ..models.moments import Moments
from ..models.sample import Sample
from ..sparse import Floats
from .fitted import Fitted
from .model import NaiveBayes
from .options import Options
from .parts import PARTS, plan
from .parts.lexicon import WordCounts
from .parts.part import Part
from .training import union_of_classes

FORMAT, VERSION = "clearbayes-model", 1


class NewerVersion(InputError):
    pass


def save(model: NaiveBayes, path: str | os.PathLike[str]) -> None:
    """Write beside the target and then rename, so that a failure leaves an earlier file whole."""
    text, target = dumps(model), Path(path)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(target)) from None
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | os.PathLike[str]) -> NaiveBayes:
    """Read a model that `NaiveBayes.save`, the command line or the page wrote."""
    return loads(Path(path).read_bytes(), Path(path).name)


def dumps(model: NaiveBayes) -> str:
    fitted = model.fitted_
    if not all(isinstance(label, str | int | float) for label in fitted.classes.tolist()):
        raise InputError("Only a model whose labels are text or numbers can be saved.")
    options = fitted.options.params()
    prior = options["class_prior"]
    if prior is not None:
        # As pairs, since JSON would turn a label such as 1 into "1".
        pairs = prior.items() if isinstance(prior, Mapping) else zip(fitted.classes, prior, strict=True)
        options["class_prior"] = [[np.asarray(label).item(), float(weight)] for label, weight in pairs]
    content = {
        "format": FORMAT,
        "version": VERSION,
        "options": options,
        "classes": fitted.classes.tolist(),
        "declared": fitted.declared,
        "class_count": fitted.class_count.tolist(),
        "columns": [[name, fitted.kinds.get(name)] for name in fitted.names],
        "parts": [_write_part(part) for part in fitted.parts],
    }
    return _as_json(content | {"checksum": checksum(content)}) + "\n"


def checksum(content: dict[str, Any]) -> int:
    """Of all that a file says, whatever its spacing: one changed digit would otherwise be another model."""
    return crc32(_as_json({key: value for key, value in content.items() if key != "checksum"}, True).encode())


def _as_json(content: dict[str, Any], sort: bool = False) -> str:
    return json.dumps(content, allow_nan=False, separators=(",", ":"), sort_keys=sort)


def loads(text: str | bytes, name: str) -> NaiveBayes:
    try:
        content = json.loads(text)
        _require(
            isinstance(content, dict) and content.get("format") == FORMAT, "it has no model's format mark"
        )
        if content["version"] > VERSION:
            raise NewerVersion(f"{name} was saved by a newer version of Clear Bayes. Upgrade to open it.")
        _require(content["version"] == VERSION, "its version is not valid")
        model = _read_model(content)
        _require(content["checksum"] == checksum(content), "it has been changed since it was saved")
        return model
    except NewerVersion:
        raise
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        cause = "it is not JSON, or is cut short"
    except KeyError as error:
        cause = f"it lacks {error}"
    except (ValueError, TypeError, IndexError, AttributeError, OverflowError, MemoryError) as error:
        cause = str(error).rstrip(".")
    raise InputError(f"{name} is damaged or is not a Clear Bayes model: {cause}.")


def _read_model(content: dict[str, Any]) -> NaiveBayes:
    prior = content["options"]["class_prior"]
    options = Options.of(content["options"] | {"class_prior": None if prior is None else dict(prior)})
    classes = union_of_classes([np.array(content["classes"], dtype=object)])
    _require(classes.ndim == 1 and classes.tolist() == content["classes"], "its classes are out of order")
    names = [name for name, _ in content["columns"]]
    kinds = {name: kind for name, kind in content["columns"] if kind is not None}
    _require(_are_names(names) and set(kinds.values()) <= set(get_args(Kind)), "a column is not valid")
    parts = [_read_part(entry, len(classes), options) for entry in content["parts"]]
    layouts = [
        sorted((part.name, sorted(part.columns)) for part in some) for some in (parts, plan(kinds, options))
    ]
    _require(layouts[0] == layouts[1], "its statistics do not match its columns")
    class_count = _amounts(content["class_count"], len(classes))
    return NaiveBayes.of(
        Fitted(options, classes, class_count, names, kinds, parts, bool(content["declared"]))
    )


def _write_part(part: Part[Any, Any]) -> dict[str, Any]:
    entry = {
        "model": part.name,
        "columns": part.columns,
        "features": part.features,
        "decimals": part.decimals,
    }
    statistics = part.statistics
    if isinstance(statistics, WordCounts):
        entry["documents"], statistics = statistics.documents.tolist(), statistics.counts
    if isinstance(statistics, Counts):
        missing = None if statistics.missing is None else _write_sparse(statistics.missing)
        return entry | {
            "count": _write_sparse(statistics.count),
            "rows": statistics.rows.tolist(),
            "missing": missing,
        }
    return entry | {field.name: getattr(statistics, field.name).tolist() for field in fields(statistics)}


def _read_part(entry: dict[str, Any], classes: int, options: Options) -> Part[Any, Any]:
    _require(_are_names(entry["columns"]) and _are_names(entry["features"]), "a name is repeated or not text")
    part = PARTS[entry["model"]](entry["columns"], options)
    _require(
        not part.grouped or entry["features"] == entry["columns"], "its features do not match its columns"
    )
    part.vocabulary, part.decimals = Vocabulary(entry["features"]), dict(entry["decimals"])
    _require(set(part.decimals.values()) <= {".", ","}, "a decimal mark is not valid")
    part.classes, part.width = shape = classes, len(entry["features"])
    if part.name in ("text", "count", "category"):
        missing = None if entry["missing"] is None else _read_sparse(entry["missing"], shape)
        counts = Counts(_read_sparse(entry["count"], shape), _amounts(entry["rows"], classes), missing)
        words = part.name != "category"
        part.statistics = WordCounts(counts, _amounts(entry["documents"], part.width)) if words else counts
    elif part.name in ("gaussian", "poisson"):
        shape = classes, len(part.columns)
        signed = {"remainder", "mean"} if part.name == "gaussian" else {"remainder"}
        names = [field.name for field in fields(Moments)]
        part.statistics = Moments(*(_amounts(entry[name], *shape, signed=name in signed) for name in names))
    else:
        size = len(entry["value"])
        weight = _amounts(entry["weight"], size)
        _require(bool(weight.all()), "a value has no weight")
        part.statistics = Sample.of(
            _amounts(entry["value"], size, signed=True), _places(entry["label"], classes), weight
        )
    return part


def _write_sparse(table: Floats) -> list[dict[str, Any]]:
    """For each class, the positions and values of its counts that are not 0."""
    return [{"at": np.flatnonzero(row).tolist(), "values": row[row != 0].tolist()} for row in table]


def _read_sparse(rows: list[dict[str, Any]], shape: tuple[int, int]) -> Floats:
    table = np.zeros(shape)
    _require(len(rows) == shape[0], "a table has the wrong size")
    for row, entry in zip(table, rows, strict=True):
        row[_places(entry["at"], shape[1])] = _amounts(entry["values"], len(entry["at"]))
    return table


def _amounts(values: Any, *shape: int, signed: bool = False) -> Floats:
    array = np.array(values, dtype=float)
    _require(array.shape == shape, "a table has the wrong size")
    in_range = np.abs(array) <= 2 * LARGEST if signed else (array >= 0) & (array <= 1e307)
    _require(bool(in_range.all()), "a number is out of range")
    return array


def _places(values: Any, size: int) -> Any:
    array = _amounts(values, len(values))
    _require(bool(((array < size) & (array % 1 == 0)).all()), "a position is out of range")
    return array.astype(np.intp)


def _are_names(names: Any) -> bool:
    return (
        isinstance(names, list) and all(isinstance(n, str) for n in names) and len(set(names)) == len(names)
    )


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(fault)
