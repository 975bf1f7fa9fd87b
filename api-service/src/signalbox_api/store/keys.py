"""The names of keys and channels. They are part of the stored format: never change one.

All keys of a bucket share a hash tag, and so a cluster slot: one script can change a game, its
jobs and its index entries together. A game's id begins with its bucket.
"""

import re
import secrets
from functools import lru_cache
from hashlib import sha256

BUCKETS = tuple(f"{number:02x}" for number in range(32))
GAME_ID = re.compile("[01][0-9a-f]{33}")

JOBS_CHANNEL = "signalbox:jobs"
COUNTERS = "signalbox:{00}:counters"


def bucket_of(game_id: str) -> str:
    return game_id[:2]


def bucket_for(text: str) -> str:
    return BUCKETS[sha256(text.encode()).digest()[0] % len(BUCKETS)]


def new_game_id(bucket: str | None = None) -> str:
    return (bucket or secrets.choice(BUCKETS)) + secrets.token_hex(16)


def in_bucket(bucket: str, name: str) -> str:
    return f"signalbox:{{{bucket}}}:{name}"


# One key in each bucket, which is never written. Together they reach every server.
PROBES = tuple(in_bucket(bucket, "probe") for bucket in BUCKETS)


def game(game_id: str) -> str:
    """A hash: format, stamp, and the fields that `codec` makes. Also the game's channel."""
    return f"signalbox:{{{game_id[:2]}}}:game:{game_id}"


def log(game_id: str) -> str:
    """A list: the entry that made version N is at index N - 1."""
    return f"signalbox:{{{game_id[:2]}}}:log:{game_id}"


def receipts(game_id: str) -> str:
    """A hash: receipt id -> what a repeat of that request needs."""
    return f"signalbox:{{{game_id[:2]}}}:receipts:{game_id}"


def outbox(game_id: str) -> str:
    """A hash: message id -> a webhook that waits to be delivered. It outlasts its game."""
    return f"signalbox:{{{game_id[:2]}}}:outbox:{game_id}"


def of_game(game_id: str) -> tuple[str, str, str]:
    return game(game_id), log(game_id), receipts(game_id)


def create_receipt(receipt_id: str) -> str:
    """A hash: the receipt of a create. It outlasts a delete."""
    return in_bucket(bucket_for(receipt_id), f"mark:{receipt_id}")


def expiry(bucket: str) -> str:
    """A sorted set of all games: id -> a time that is no later than the start of its lifetime."""
    return in_bucket(bucket, "expiry")


def store(bucket: str) -> str:
    """A hash: the `format` of the bucket's games and, in the first, the store's `id`."""
    return in_bucket(bucket, "store")


def deletions(bucket: str) -> str:
    """A hash: game id -> `deleted`, or how many erasures it has had."""
    return in_bucket(bucket, "deletions")


def rewrite_due(bucket: str) -> str:
    """It exists if something has been erased since Redis's append-only file was rewritten."""
    return in_bucket(bucket, "rewrite")


def links(bucket: str) -> str:
    """A hash: the id of a removed game -> the games before and after it in its series."""
    return in_bucket(bucket, "links")


def listed(bucket: str) -> str:
    """A hash: game id -> its index entries, so that they can be removed once it has expired."""
    return in_bucket(bucket, "listed")


@lru_cache(maxsize=4096)
def index(bucket: str, owner: str, external_id: str | None, subset: str) -> str:
    """A sorted set of creation time and game id. `listing` names the subsets."""
    user = "" if external_id is None else sha256(external_id.encode()).hexdigest()[:32]
    return in_bucket(bucket, f"index:{owner}:{user}:{subset}")


def rate(client: str) -> str:
    """A count of this minute's requests."""
    return f"signalbox:rate:{sha256(client.encode()).hexdigest()[:24]}"
