"""A disk that is really full is named, and with room the same command completes."""

import contextlib
import os

import pytest

from ppigraph.server.launch import has_halted


@pytest.fixture
def ballast(disk):
    """The file that `fill` makes. Removing it frees the space."""
    if not os.path.ismount(disk):
        pytest.skip("needs the right to mount a small file system")
    yield disk / "ballast"
    (disk / "ballast").unlink(missing_ok=True)


def fill(ballast, but=0):
    with contextlib.suppress(OSError), ballast.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**20))
    os.truncate(ballast, ballast.stat().st_size - but)


def assert_names_the_disk(outcome, disk):
    assert outcome.code == 1
    assert outcome.err.splitlines()[-1].startswith(f"Error: The disk that holds {disk}")


def test_neo4j_cannot_write_its_log(ballast, managed, prepare, amid_writing, cli):
    job = prepare(managed, "load")
    amid_writing(lambda: fill(ballast))
    for _ in range(2):  # the second meets a database that is down already
        assert_names_the_disk(cli(*job.command, graph=managed), ballast.parent)
    assert has_halted(managed.login)
    ballast.unlink()
    assert "unfinished" in cli("status", graph=managed).out
    assert cli(*job.command, graph=managed).code == 0
    assert job.is_done(managed)


def test_no_room_for_a_dump_or_a_second_store(ballast, managed, prepare, cli, tmp_path):
    backup = tmp_path / "backup"
    dump, restore = ["db", "dump", backup], ["db", "restore", backup, "--replace"]
    built = prepare(managed, "build")

    def run_short_of_room(command, room):
        fill(ballast, but=room)
        assert_names_the_disk(cli(*command, graph=managed), ballast.parent)
        ballast.unlink()
        assert built.is_done(managed)

    run_short_of_room(dump, 100_000)
    assert cli(*dump, graph=managed).code == 0
    run_short_of_room(restore, 600_000)
    run_short_of_room([*built.command, "--replace"], 600_000)
    assert cli(*restore, graph=managed).code == 0
    assert built.is_done(managed)
