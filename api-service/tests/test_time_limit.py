from contextlib import suppress

import gevent
import pytest

from signalbox_api.time_limit import TimeLimit


def test_a_library_that_retries_cannot_swallow_the_limit():
    with pytest.raises(TimeoutError), TimeLimit(0.01):
        for _ in range(3):
            with suppress(Exception):
                gevent.sleep(1)


def test_an_inner_limit_does_not_take_an_outer_one_for_its_own():
    with pytest.raises(TimeoutError), TimeLimit(0.01), suppress(TimeoutError), TimeLimit(5):
        gevent.sleep(1)
