"""Starting the server, and waiting until its database answers."""

import json
import subprocess
import time
from itertools import count
from pathlib import Path

import neo4j

from ppigraph.cypher import query_text
from ppigraph.errors import PPIGraphError, ServerError
from ppigraph.server.disk import NO_SPACE, FullDiskError, require_room
from ppigraph.server.jvm import find_reason, java_command
from ppigraph.server.login import Login
from ppigraph.server.process import detach, end_server, server_arguments
from ppigraph.server.releases import Release

_PATIENCE = 1800  # seconds; recovering a large store takes minutes


def launch(folder: Path, release: Release, login: Login) -> int:
    """Start a configured server, and return its pid once it answers. Leaves none otherwise."""
    console = folder / "logs" / "console.log"
    command = [*java_command(release, release.main_class), *server_arguments(folder)]
    with console.open("wb") as output:
        server = detach(command, folder, output)
    try:
        _wait_until_started(server, console)
        # Only now is the port surely ours, and fit to be sent the password.
        _require_answer(folder, login)
    except BaseException:
        end_server(server.pid, folder, patience=0)
        raise
    return server.pid


def has_halted(login: Login) -> bool:
    """Whether a running server's database has shut itself down, as it does if a write fails."""
    try:
        _ping(login)
    except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
        return isinstance(error, neo4j.exceptions.DatabaseError)
    return False


def _wait_until_started(server: subprocess.Popen[bytes], console: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    for turn in count():
        ended = server.poll() is not None
        if ended or turn % 20 == 0:  # on a full disk it can say neither that it is up nor why not
            require_room(console.parent.parent)
        output = console.read_text(encoding="utf-8", errors="replace")
        if ended:
            killed = server.returncode < 0
            reason = "it was killed, perhaps for want of memory" if killed else find_reason(output)
            raise _failure(reason, console)
        if "INFO  Started." in output:
            return
        if time.monotonic() > deadline:
            raise _failure(f"it did not answer in {_PATIENCE // 60} minutes", console)
        time.sleep(0.05)


def _ping(login: Login) -> None:
    with (
        neo4j.GraphDatabase.driver(
            login.uri,
            auth=(login.user, login.password),
            telemetry_disabled=True,
            connection_acquisition_timeout=30,
        ) as driver,
        driver.session(database=login.database) as session,
    ):
        session.run(query_text("server/ping")).consume()


def _require_answer(folder: Path, login: Login) -> None:
    try:
        _ping(login)
    except neo4j.exceptions.AuthError:
        raise ServerError(
            f"Neo4j's password has been changed. Put the new one in {folder / 'server.json'}."
        ) from None
    except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
        # A server starts even if its database cannot, and says why only here.
        require_room(folder)
        debug = folder / "logs" / "debug.log"
        raise _failure(find_reason(_log_text(debug)), debug) from error


def _log_text(path: Path) -> str:
    """A log as text. Newer releases write a JSON object a line."""
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
    return "\n".join(map(_stack_trace, lines))


def _stack_trace(line: str) -> str:
    if not line.startswith('{"'):
        return line
    try:
        return str(json.loads(line).get("stacktrace", ""))
    except ValueError:  # cut short by a kill or a full disk
        return ""


def _failure(reason: str, log: Path) -> PPIGraphError:
    if NO_SPACE.search(reason):
        return FullDiskError(log.parent.parent)
    return ServerError(f"Neo4j did not start: {reason}. See {log}.")
