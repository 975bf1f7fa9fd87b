"""The baseline for a move: a bare Flask route with one Redis read and one checked write of 4 KB."""

import os

from flask import Flask, Response, request
from redis import Redis

STATE = b'"%s"' % (b"s" * 4094)
SWAP = """
local seen = redis.call('HGET', KEYS[1], 'count') or '0'
if seen ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'count', seen + 1, 'state', ARGV[2])
redis.call('RPUSH', KEYS[2], ARGV[3])
redis.call('PUBLISH', KEYS[1], seen)
return 1
"""

app = Flask(__name__)
redis = Redis.from_url(os.environ["SIGNALBOX_REDIS_URL"])
swap = redis.register_script(SWAP)


@app.post("/<game>")
def move(game):
    key = f"baseline:{game}"
    count, state = redis.hmget(key, "count", "state")
    swap(keys=[key, f"{key}:moves"], args=[count or 0, state or STATE, request.get_data()])
    return Response(state or STATE, mimetype="application/json")
