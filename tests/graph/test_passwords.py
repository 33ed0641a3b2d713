import logging

from little_graphs import contents, write_recipe


def test_an_outside_password_is_in_no_message_log_file_or_node(scratch, cli, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, logger="neo4j.io")  # every message that the driver sends
    recipe = write_recipe(tmp_path / "recipe", physical=[("A", "B")])
    commands = [["build", recipe, "--load-only"], ["status"], ["query", "RETURN nonsense"]]
    outcomes = [cli(*command, graph=scratch) for command in commands]
    assert [outcome.code for outcome in outcomes] == [0, 0, 1]
    assert "LOGON" in caplog.text
    files = [path.read_bytes() for path in scratch.home.rglob("*") if path.is_file()]
    state = scratch.run("MATCH (s:PPIGraph) RETURN properties(s)")
    assert scratch.login.password not in f"{outcomes}{caplog.text}{files}{contents(scratch)}{state}"
