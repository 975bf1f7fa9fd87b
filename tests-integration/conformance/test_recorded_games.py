import pytest

from conformance.kit import failures, run_kit
from recorded import CASES, load_cases


@pytest.mark.timeout(600)
@pytest.mark.parametrize("ruleset", ["london", "europe"])
@pytest.mark.slow
def test_every_recorded_game_is_reproduced_over_http(service, tmp_path, ruleset):
    recorded = load_cases(ruleset)
    code, results = run_kit(service, tmp_path, CASES / f"{ruleset}.jsonl")
    assert (code, failures(results), len(results)) == (0, {}, len(recorded))
