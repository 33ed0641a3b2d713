"""The command line: it parses, calls the API and prints."""

import gc
import sys

from ppigraph.cli import startup
from ppigraph.cli.interruption import interruptible


def main() -> None:
    """The ``ppigraph`` program."""
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # also in Windows' pipes
    startup.collect_garbage_seldom()
    with interruptible():
        startup.import_driver()
        from ppigraph.cli.app import run

        status = run(sys.argv[1:])
    gc.freeze()  # or Python searches every object once more as it exits
    sys.exit(status)
