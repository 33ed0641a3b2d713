"""Making a store beside the one in use, from CSV files or a dump; opening and dumping one."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ppigraph.progress import progress
from ppigraph.server.jvm import run_admin
from ppigraph.server.process import end_tools
from ppigraph.server.record import write_private
from ppigraph.server.releases import Release

_DATABASE = "neo4j"
#: The name that Neo4j gives a dump, and looks for.
DUMP = f"{_DATABASE}.dump"


def remove_other_stores(folder: Path, kept: str) -> None:
    """Remove replaced stores, and those that a killed command left half made."""
    for store in folder.glob("store-*"):
        if store.name != kept:
            end_tools(store)
            shutil.rmtree(store, ignore_errors=True)


@contextmanager
def opening(store: Path) -> Iterator[None]:
    """Surround a start. If the store's first was cut short, undo that beforehand.

    A first start creates the databases that are missing, and Neo4j cannot recover a half-made one.
    """
    data, note = store / "data", store / "being-created"
    if not note.exists() and not (data / "databases" / "system").exists():
        imported = (data / "databases" / _DATABASE).exists()
        write_private(note, "system" if imported else f"system {_DATABASE}")
    if note.exists():
        (data / "server_id").unlink(missing_ok=True)
        for name in note.read_text(encoding="utf-8").split():
            for part in ("databases", "transactions"):
                shutil.rmtree(data / part / name, ignore_errors=True)
    yield
    note.unlink(missing_ok=True)


def import_csv(
    release: Release, store: Path, nodes: Mapping[str, Path], relationships: Mapping[str, Path]
) -> None:
    """Fill an empty store with Neo4j's bulk importer."""
    files = [path.resolve() for path in (*nodes.values(), *relationships.values())]
    # The importer splits paths at commas and reads them as patterns, so it gets relative ones.
    base = Path(os.path.commonpath([path.parent for path in files]))
    inputs = [
        f"--{kind}={name}=./{path.resolve().relative_to(base).as_posix()}"
        for kind, paths in (("nodes", nodes), ("relationships", relationships))
        for name, path in paths.items()
    ]
    options = [
        "--id-type=actual",
        "--array-delimiter=U+001F",
        "--input-encoding=UTF-8",
        "--ignore-empty-strings=true",
        "--bad-tolerance=0",
        "--high-parallel-io=off",
        "--max-off-heap-memory=1g",
        f"--report-file={store / 'import.report'}",
    ]
    release.fetch()
    with progress("Importing into Neo4j"):
        run_admin(release, store, ["import", "full", _DATABASE, *options, *inputs], base)


def dump_store(release: Release, store: Path, folder: Path) -> Path:
    """Dump a store that no server is using into ``folder``, and return the file."""
    with progress("Dumping the graph"):
        run_admin(release, store, ["dump", _DATABASE, "--to-path=."], folder)
    return folder / DUMP


def load_dump(release: Release, store: Path, folder: Path) -> None:
    """Fill an empty store from the `DUMP` in ``folder``."""
    release.fetch()
    with progress("Loading the dump"):
        run_admin(release, store, ["load", _DATABASE, "--from-path=."], folder)
