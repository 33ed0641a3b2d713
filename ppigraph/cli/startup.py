"""Keeping a command's start short. A library could not take these liberties with its process."""

import gc
import sys
from importlib import import_module


def import_driver() -> None:
    """Import Neo4j's driver without the libraries that it supports, which triple its start-up."""
    _import_without("neo4j", "numpy", "pandas", "pyarrow")


def import_trees() -> None:
    """Import LightGBM without scikit-learn, which takes a second and which only training needs."""
    _import_without("lightgbm", "sklearn")


def collect_garbage_seldom() -> None:
    """Imports and query results are many objects in few cycles, so searching them is wasted."""
    gc.set_threshold(200_000)


def _import_without(module: str, *optional: str) -> None:
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
