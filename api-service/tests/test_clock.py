import pytest

from signalbox_api.model.clock import Clock

START, END = 100_000, 400_000


@pytest.mark.parametrize(
    ("left", "grace", "left_after"),
    [
        (116_000, None, 116_000),
        (1000, None, 1000),
        (900_000, None, 900_000),
        # As stored logs have them, whose past versions must not change.
        (116_000, 30_000, 30_000),
        (1000, 30_000, 30_000),
        (310_000, 30_000, 30_000),
        (900_000, 30_000, 600_000),
    ],
)
def test_what_a_seat_has_left_after_an_outage(left, grace, left_after):
    run_out, not_to_act = START - 1, 5000
    clock = Clock((START + left, run_out, not_to_act), running=(0, 1))
    assert clock.after_outage(START, END, grace).times == (END + left_after, run_out, not_to_act)
