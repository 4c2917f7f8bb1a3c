"""Folds, metrics, the alpha sweep, calibration, tuning and labelling."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["calibrate", "cross_validate", "label", "measure", "sweep_alpha"]

if TYPE_CHECKING:
    from .api import calibrate, cross_validate, label, measure, sweep_alpha
else:  # imported on first use, so that the page loads only the modules that it needs

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)
