import json

from signalbox_rules import get_ruleset, new_game, to_json


def test_each_position_is_what_its_name_says(conformance, tmp_path):
    assert conformance("--export-positions", tmp_path).code == 0
    games = {}
    for path in tmp_path.glob("*/*.json"):
        body, name = json.loads(path.read_text()), f"{path.parent.name}/{path.stem}"
        if path.stem == "board":
            assert body == get_ruleset(path.parent.name).board()
            continue
        assert f"`{name}.json`" in (tmp_path / "README.md").read_text()
        given = [body.get(field) for field in ("seed", "options", "setup")]
        games[name] = new_game(body["ruleset"], len(body["seats"]), *given)
        for move in body["actions"]:
            games[name] = games[name].apply(move["seat"], move["action"])

    assert games["europe/pending-tunnel"].view()["tunnel"]["outcome"] == "pending"
    assert games["europe/empty-deck"].view()["deck_size"] == 0
    assert games["europe/last-round"].view()["turns_left"] == games["europe/last-round"].seats
    assert games["london/last-round"].view()["round"] == 4
    for ruleset in ("london", "europe"):
        assert len(games[f"{ruleset}/tie"].result["winners"]) > 1
        assert len(games[f"{ruleset}/finished"].result["winners"]) == 1
    for power in ("double_section", "joker", "switch", "circle"):
        game = games[f"london/power-{power.replace('_', '-')}"]
        actions = to_json(game.legal_actions(game.to_act[0]))
        assert power in [action.get("power", action["type"]) for action in actions]


def test_nothing_is_overwritten(conformance, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    run = conformance("--export-positions", tmp_path)
    assert run.code == 2 and "is not empty" in run.err
    assert (tmp_path / "README.md").read_text() == "mine"
