"""Whether a build may replace what the graph holds, and what would be lost."""

from ppigraph.errors import GraphError
from ppigraph.graph.connection import Graph
from ppigraph.graph.schema import LABELS
from ppigraph.graph.state import State, read_state, update_state
from ppigraph.ingest.loading import held_sources
from ppigraph.ingest.tables import RELATIONSHIPS
from ppigraph.progress import log


def check_replaceable(graph: Graph, *, replace: bool, example: bool) -> None:
    """Refuse to build over anything of the user's or, with ``replace``, say what will go."""
    state = read_state(graph)
    if not graph.exists or _holds_nothing_of_value(graph, state, example):
        return
    if not replace:
        raise GraphError(
            f"The graph already holds {_contents(graph)}. Use another --home, "
            "or run `ppigraph build RECIPE --replace` to remove that."
        )
    spared = " What others added to the database stays." if graph.outside else ""
    log.warning(f"Replacing the graph. This will remove {_contents(graph)}.{spared}")


def mark_as_example(graph: Graph) -> None:
    """Record how the example stands now, so that a later build can tell whether it is untouched."""
    update_state(graph, example=_fingerprint(graph))


def _holds_nothing_of_value(graph: Graph, state: State, example: bool) -> bool:
    if state.unfinished == "build":  # it was allowed once, but the demo must not undo a user's
        return bool(state.example) or not example
    if state.taxon is None:
        [census] = graph.read("graph/census")
        return bool(graph.outside) or not census["nodes"]
    return bool(state.example) and state.example == _fingerprint(graph)


def _fingerprint(graph: Graph) -> str:
    return " ".join(map(str, graph.read("graph/fingerprint")[0]["counts"]))


def _contents(graph: Graph) -> str:
    parts = {
        "the sources": [about.name for about in held_sources(graph)],
        "the models and predictions": [model["name"] for model in graph.read("graph/models")],
    }
    listed = [f"{what} ({', '.join(names)})" for what, names in parts.items() if names]
    if graph.server:
        [census] = graph.read("graph/census")
        ours = {*LABELS, *RELATIONSHIPS, "PPIGraph", "HAS_PART", "ACTIVATES", "INHIBITS"}
        added = ", ".join(sorted({*census["labels"], *census["types"]} - ours))
        listed.append(f"whatever you added by hand{f' ({added})' if added else ''}")
    return "; ".join(listed) or "an unfinished build"
