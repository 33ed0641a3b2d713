import io

import pandas as pd
import pytest

import ppigraph
from ppigraph.errors import InputError


def test_a_files_labels_are_scored_plotted_and_disputed(small_graph, network, cli, tmp_path):
    graph = small_graph(**network)
    rows = [row[:3] for row in network["functional"]["curators"]] + [
        ("NOSUCH", "SX00", "inhibition")
    ]
    labels = pd.DataFrame(rows, columns=["source", "target", "label"])
    labels.loc[0, "label"] = "inhibition"  # a curator's slip: the source is an activator
    labels.assign(fold=labels.index % 2).to_csv(tmp_path / "labels.csv", index=False)

    outcome = cli(
        *("evaluate", "--labels", tmp_path / "labels.csv", "--plots", tmp_path / "plots"),
        *("--predictions", tmp_path / "each.tsv", "--disputed", tmp_path / "disputed.tsv"),
        graph=graph,
    )
    assert outcome.code == 0
    assert "Left out 1 of 201 rows" in outcome.err
    scores = pd.read_csv(io.StringIO(outcome.out), sep="\t").set_index(["split", "model"])
    assert set(scores.index.get_level_values("model")) == {"default", "paper", "count"}
    assert scores.loc[("proteins", "default"), "auroc"] > 0.9
    assert scores.loc[("pairs", "count"), "auroc"] > 0.8
    assert scores.loc[("proteins", "count"), "auroc"] < 0.6
    each = pd.read_csv(tmp_path / "each.tsv", sep="\t").query("split == 'pairs'")
    assert list(each)[:6] == [
        "source",
        "target",
        "label",
        "predicted",
        "p_activation",
        "p_inhibition",
    ]
    assert each["source"].tolist() == labels["source"][:200].tolist()
    disputed = pd.read_csv(tmp_path / "disputed.tsv", sep="\t")
    assert disputed.loc[0, ["source", "target"]].tolist() == list(rows[0][:2])
    assert (tmp_path / "plots" / "sign.png").read_bytes().startswith(b"\x89PNG")
    assert "Calibration" in (tmp_path / "plots" / "sign.svg").read_text()


def test_the_papers_models_on_the_sets_that_a_recipe_names(small_graph, network):
    screen = network["physical"]["screen"]
    network["physical"]["binary"] = screen[:50] + screen[200:300]
    statements = network["functional"]["curators"]
    network["functional"] = {"first": statements[::2], "second": statements[1::2]}
    paper = {"direct": ["screen", "binary"], "indirect": ["first"], "effect": ["first"]}
    graph = small_graph(**network, paper=paper)

    found = ppigraph.evaluate(graph, model="paper", split="pairs")
    sizes = found.classes.query("model == 'paper'").set_index(["task", "label"])["pairs"]
    assert sizes["directness"].to_dict() == {
        "indirect": 30,
        "direct": len({*map(frozenset, network["physical"]["binary"])}),
    }
    assert sizes["effect"].to_dict() == {"activation": 32, "inhibition": 35, "others": 32}
    scores = found.scores.set_index(["model", "task"])
    assert scores.loc[("paper, homolog", "directness"), "auroc"] > 0.9
    assert scores.loc[("paper, target", "effect"), "accuracy"] > 0.8
    assert scores.loc[("paper", "direction"), "auroc"] < 0.65  # a sum cannot tell A→B from B→A

    unseen = ppigraph.evaluate(graph, "effect", model="paper", hold_out="second")
    assert 55 < len(unseen.predictions) <= 70  # but for those drawn as others to train on
    assert (unseen.predictions["label"] == unseen.predictions["predicted"]).mean() > 0.8
    unseen = ppigraph.evaluate(graph, "directness", model="paper", hold_out="screen")
    assert set(unseen.predictions["label"]) == {"direct"}


@pytest.mark.parametrize("task", ["directness", "effect", "direction"])
def test_the_default_model_on_a_source_that_is_held_out(small_graph, network, task):
    statements = network["functional"]["curators"]
    network["functional"] = {"first": statements[::2], "second": statements[1::2]}
    found = ppigraph.evaluate(small_graph(**network), task, hold_out=["second"])
    tested = set(map(frozenset, found.predictions[["source", "target"]].to_numpy()))
    assert tested <= {frozenset(row[:2]) for row in statements[1::2]}
    assert found.scores.set_index("model").loc["default", "accuracy"] > 0.8


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"task": "colour"}, "no task"),
        ({"split": "genes"}, "no split"),
        ({"hold_out": "nosuch"}, "No source"),
        ({"hold_out": "signor", "split": "pairs"}, "held out"),
        ({"labels": [("TP53", "MDM2")]}, "column called label"),
        ({"labels": {"label": "maybe"}}, "'maybe' is no label"),
        ({"labels": {"label": "direct"}}, "Too few labels"),
        ({"labels": {"label": "direct", "fold": None}}, "TP53, MDM2 has no fold"),
        ({"labels": {"label": "direct", "source_group": 1}}, "both source_group and target_group"),
    ],
)
def test_bad_requests(example, options, complaint):
    if isinstance(options.get("labels"), dict):
        options["labels"] = pd.DataFrame(
            {"source": ["TP53"], "target": ["MDM2"]} | options["labels"]
        )
    with pytest.raises(InputError, match=complaint):
        ppigraph.evaluate(example, **options)
