"""Store a small home in today's formats, with its answers, for every later release to open.

    PPIGRAPH_NEO4J=5.26 python tests/stored_homes.py

The data is random. The oldest supported Neo4j must write it, as newer ones read its dumps.
"""

import hashlib
import json
import random
import tempfile
from pathlib import Path

from little_graphs import contents, write_recipe

import ppigraph
from ppigraph.api import database
from ppigraph.graph import state
from ppigraph.learn import store as models

STORED = Path(__file__).parent / "stored"
TODAYS = STORED / f"graph-{state.FORMAT}-models-{models.FORMAT}"
PAIRS = [("G1", "G2"), ("G30", "G7"), ("G11", "G39")]


def answers(graph):
    """What a user would see of the graph, its names and both models."""
    predicted = {name: ppigraph.predict(graph, PAIRS, name) for name in ("default", "paper")}
    return {
        "contents": hashlib.sha256("".join(contents(graph)).encode()).hexdigest(),
        "paths": ppigraph.paths(graph, *PAIRS[0])["path"].tolist(),
        **{
            name: table.filter(like="p_").fillna(-1).to_numpy().ravel().tolist()
            for name, table in predicted.items()
        },
    }


def random_recipe(folder):
    chance = random.Random(0)
    proteins = {f"P{i:05}": f"G{i}" for i in range(40)}
    accessions, terms = list(proteins), [f"GO:{i:07}" for i in range(1, 13)]
    effects = ["activation", "inhibition"]
    return write_recipe(
        folder,
        proteins=proteins,
        physical=[chance.sample(accessions, 2) for _ in range(300)],
        functional=[
            (*chance.sample(accessions, 2), chance.choice(effects), chance.randint(0, 1))
            for _ in range(250)
        ],
        terms={term: [("is_a", terms[0])] for term in terms[1:]},
        annotations=[(p, term) for p in accessions for term in chance.sample(terms, 3)],
        homologs=[(p, chance.choice([*accessions, "Q00001"]), 50) for p in accessions],
        pathways={"first": accessions[:10], "second": accessions[5:20]},
    )


def store(stem):
    with tempfile.TemporaryDirectory() as folder, ppigraph.connect(Path(folder, "home")) as graph:
        try:
            ppigraph.build(graph, random_recipe(Path(folder, "recipe")))
            ppigraph.train(graph, "paper")
            Path(f"{stem}.json").write_text(json.dumps(answers(graph), indent=1) + "\n")
            database.dump(graph, f"{stem}.ppigraph")
        finally:
            database.stop(graph)


if __name__ == "__main__":
    store(TODAYS)
