from itertools import islice
from types import SimpleNamespace

from signalbox_api.games.following import follow


class QuietWatch:
    """Never woken, and done waiting at once. A real quiet spell lasts over ten seconds."""

    ended = False
    reads = 0

    def wait(self):
        return False

    def table(self, reread):
        self.reads += reread
        return SimpleNamespace(version=0, status="playing")


def test_a_quiet_stream_is_kept_alive_and_reads_its_game_only_now_and_then():
    watch = QuietWatch()
    assert list(islice(follow(None, watch, None, 0), 9)) == [None] * 9
    assert watch.reads == 2
