"""Ending promptly, and in one line, at Ctrl-C or a request to terminate."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_GRACE = 2  # seconds for tidying up
_NOTE = "Interrupted. To finish, run the command again."


@contextmanager
def interruptible() -> Iterator[None]:
    """Turn SIGINT and SIGTERM into a `SystemExit` with the shell's status for them.

    A thread that is parsing or fitting cannot be interrupted. As every command may be killed at
    any point, one that has not ended after a moment, or is interrupted twice, simply exits.
    """
    received: list[int] = []
    deadline = threading.Timer(_GRACE, lambda: _exit_now(128 + received[0]))

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        if len(received) > 1:
            _exit_now(128 + number)
        deadline.start()
        raise KeyboardInterrupt

    before = {
        number: signal.signal(number, interrupt)
        for number in (signal.SIGINT, signal.SIGTERM)
        if signal.getsignal(number) != signal.SIG_IGN  # as it is in a shell's background job
    }
    try:
        yield
    finally:
        deadline.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:  # whatever error a library has made of it
            print(_NOTE, file=sys.stderr)
            raise SystemExit(128 + received[0])


def _exit_now(status: int) -> NoReturn:
    # A progress bar has hidden the cursor, and may hold the lock of `sys.stderr`.
    new_line = "\x1b[?25h\n" if os.isatty(2) else ""
    os.write(2, f"{new_line}{_NOTE}\n".encode())
    os._exit(status)
