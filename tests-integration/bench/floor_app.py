"""The floor: bare Flask routes in the same server.

A lone move reads 4 KB from Redis, writes it back and answers with it. A move at a table only writes
and announces, and each worker then sends a state that it already has to the game's streams.
"""

import os
import uuid
from collections import defaultdict
from functools import cache

import gevent
from flask import Flask, Response, request
from gevent.queue import SimpleQueue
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

WRITE = """
redis.call('HSET', KEYS[1], 'state', ARGV[1])
redis.call('PUBLISH', KEYS[1], redis.call('RPUSH', KEYS[2], ARGV[2]))
"""

app = Flask(__name__)
redis_url = os.environ["SIGNALBOX_REDIS_URL"]
redis = Redis.from_url(redis_url)
swap, write = map(redis.register_script, (SWAP, WRITE))
state_of = cache(lambda key: redis.hget(key, "state"))
streams = defaultdict(list)


@app.post("/<game>")
def move(game):
    key = f"baseline:{game}"
    count, state = redis.hmget(key, "count", "state")
    swap(keys=[key, f"{key}:moves"], args=[count or 0, state or STATE, request.get_data()])
    return Response(state or STATE, mimetype="application/json")


@app.post("/v1/games")
def create():
    game = uuid.uuid4().hex
    redis.hset(f"table:{game}", "state", request.get_data())
    return {"game": {"id": game}, "tokens": {"seats": ["token"] * 4}}


@app.post("/v1/games/<game>/actions")
def move_at_a_table(game):
    key = f"table:{game}"
    write(keys=[key, f"{key}:moves"], args=[state_of(key), request.get_data()])
    return "", 204


@app.get("/v1/games/<game>")
def follow(game):
    queue = SimpleQueue(items=[b"id: 0\ndata: {}\n\n"])
    streams[f"table:{game}"].append(queue)
    return Response(iter(queue.get, None), mimetype="text/event-stream")


def relay():
    for heard in subscription.listen():
        key = heard["channel"].decode()
        for queue in streams[key]:
            queue.put(b"id: %s\ndata: %s\n\n" % (heard["data"], state_of(key)))


subscription = Redis.from_url(redis_url, socket_timeout=None).pubsub(ignore_subscribe_messages=True)
subscription.psubscribe("table:*")
gevent.spawn(relay)
