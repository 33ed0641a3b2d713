import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import ppigraph
from ppigraph.errors import GraphError, ServerError
from ppigraph.graph.connection import Graph
from ppigraph.graph.lease import leased, locked_home, writing
from ppigraph.graph.state import FORMAT, read_state, update_state


@pytest.fixture
def graph(small_graph):
    return small_graph(physical=[("A", "B")], functional=[("A", "B")])


@pytest.fixture
def colleague(graph, tmp_path):
    with Graph(tmp_path / "elsewhere", graph.login) as other:
        yield other


def hand_lease_to(graph, holder, seconds):
    cypher = "MATCH (s:PPIGraph) SET s.holder = $holder, s.expires = timestamp() + 1000 * $seconds"
    graph.run(cypher, {"holder": holder, "seconds": seconds}, write=True)


def test_a_second_writer_is_refused_until_the_first_is_done(graph, colleague):
    with leased(graph, "train"), pytest.raises(GraphError, match="is writing to this graph"):
        ppigraph.query(colleague, "CREATE (:Note)", write=True)
    ppigraph.query(colleague, "CREATE (:Note)", write=True)
    assert len(ppigraph.query(graph, "MATCH (n:Note) RETURN n")) == 1


def test_of_writers_that_ask_at_once_only_one_gets_the_lease(graph, tmp_path):
    together = Barrier(4, timeout=120)

    def try_to_write(_):
        with Graph(tmp_path, graph.login) as writer:
            read_state(writer)
            together.wait()
            try:
                with leased(writer, "train"):
                    together.wait()
                    return True
            except GraphError:
                together.wait()
                return False

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(try_to_write, range(4))) == 1


def test_a_living_writer_renews_its_lease(graph, monkeypatch):
    def expiry():
        return graph.run("MATCH (s:PPIGraph) RETURN s.expires")[1][0][0]

    monkeypatch.setattr("ppigraph.graph.lease.LEASE_SECONDS", 0.6)
    with leased(graph, "train"):
        first = expiry()
        assert any(time.sleep(0.1) or expiry() > first for _ in range(600))


def test_a_session_can_take_the_lease_that_it_failed_to_give_back(graph, monkeypatch):
    def unreachable(*_, **__):
        raise ServerError("down")

    with leased(graph, "train"):
        monkeypatch.setattr(graph, "run", unreachable)
    monkeypatch.undo()
    left = read_state(graph).holder
    with leased(graph, "train"):
        assert read_state(graph).holder not in (left, None)
    assert left is not None


def test_a_second_process_cannot_write_to_a_home_whose_server_is_down(tmp_path, environment):
    with locked_home(graph := Graph(tmp_path)):
        command = [sys.executable, "-m", "ppigraph", "build", "example"]
        done = subprocess.run(command, env=environment(graph), capture_output=True, text=True)
    assert done.returncode == 1
    assert "is writing to this graph" in done.stderr


@pytest.mark.parametrize(
    ("holder", "seconds"),
    [("far-away 1 0 token", -1), (f"{socket.gethostname()} 1 0 token", 60)],
    ids=["expired", "its process is gone"],
)
def test_a_dead_writers_lease_is_taken_over(graph, holder, seconds):
    hand_lease_to(graph, holder, seconds)
    with leased(graph, "train"):
        assert read_state(graph).holder not in (holder, None)
    assert read_state(graph).holder is None


def test_a_writer_that_lost_its_lease_writes_no_more(graph):
    with leased(graph, "train"):
        hand_lease_to(graph, "far-away 1 0 token", 60)
        with pytest.raises(GraphError, match="another writer took over"):
            update_state(graph, revision=99)
    assert read_state(graph).revision != 99
    assert read_state(graph).holder == "far-away 1 0 token"


def test_a_write_is_undone_if_the_lease_goes_while_it_runs(graph):
    with leased(graph, "train"), pytest.raises(GraphError, match="another writer took over"):
        update_state(graph, revision=99, holder="far-away 1 0 token")
    assert read_state(graph).revision != 99


def test_nothing_answers_during_a_write(graph, colleague):
    with writing(graph, "annotate"), pytest.raises(GraphError, match="unfinished"):
        ppigraph.query(colleague, "MATCH (p:Protein) RETURN p")
    assert len(ppigraph.query(colleague, "MATCH (p:Protein) RETURN p")) == 2


def test_only_a_job_that_redoes_the_work_may_finish_it(graph):
    with pytest.raises(KeyboardInterrupt), writing(graph, "annotate"):
        raise KeyboardInterrupt
    with pytest.raises(GraphError, match="`ppigraph annotate` is running or was cut short"):
        ppigraph.unload(graph, "functional")
    assert "unfinished" in ppigraph.status(graph)["state"].tolist()
    with writing(graph, "annotate"):
        pass
    assert len(ppigraph.sources(graph)) == 3


def test_a_newer_format_is_refused_untouched(graph, tmp_path):
    update_state(graph, format=FORMAT + 1)
    everything = "MATCH (n) RETURN properties(n) ORDER BY elementId(n)"
    before = graph.run(everything)
    for attempt in (
        lambda: ppigraph.sources(graph),
        lambda: ppigraph.unload(graph, "functional"),
        lambda: ppigraph.build(graph, tmp_path / "recipe" / "recipe.toml", replace=True),
    ):
        with pytest.raises(GraphError, match="Upgrade ppigraph"):
            attempt()
    assert graph.run(everything) == before
