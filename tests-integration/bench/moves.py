"""The worker's CPU for a move. Each ratio is the median over rounds that alternate its sides."""

import os
from statistics import median

import orjson

from harness import release

from .rig import floor, random_record, signalbox

ROUNDS = int(os.environ.get("ROUNDS", 15))
EUROPE = ("europe", 4, {"preset": "published"})


def report(name, pairs):
    """Each pair is the seconds of the work and of its baseline in one round. The first warms up."""
    pairs = list(pairs)[1:]
    work, baseline = (1e6 * median(side) for side in zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"{name}: {ratio:.2f}× ({work:.0f} µs against {baseline:.0f} µs)")


def each(target, requests):
    return target.cost(requests) / len(requests)


def londons(round_number):
    return [random_record(8 * round_number + game) for game in range(8)]


def against_the_floor(folder):
    with (
        signalbox(folder / "new") as (service, redis),
        signalbox(folder / "old", release.service) as (old, _),
        floor(redis) as bare,
    ):

        def sides(records):
            moves, same = ([r for g in records for r in s.prepare(g)] for s in (service, old))
            plain = [(f"/{path.split('/')[3]}", *rest) for path, *rest in moves]
            return each(service, moves), each(bare, plain), each(old, same)

        for name, games in (("London", londons), ("Europe", lambda n: [random_record(n, *EUROPE)])):
            rounds = [sides(games(n)) for n in range(ROUNDS + 1)]
            report(f"A lone {name} move / floor", (row[:2] for row in rounds))
            report(f"A lone {name} move / the last release", (row[::2] for row in rounds))


def late_against_early(folder):
    with signalbox(folder) as (service, _):

        def pair(records):
            games = [service.prepare(record) for record in records]
            early = each(service, [r for game in games for r in game[: len(game) // 4]])
            service.cost([r for game in games for r in game[len(game) // 4 : -(len(game) // 4)]])
            return each(service, [r for game in games for r in game[-(len(game) // 4) :]]), early

        rounds = range(ROUNDS + 1)
        report("London, last quarter / first", (pair(londons(n)) for n in rounds))
        europes = ([random_record(2 * n + g, *EUROPE) for g in range(2)] for n in rounds)
        report("Europe, last quarter / first", map(pair, europes))


def replay_against_moves(folder):
    with signalbox(folder) as (service, _):

        def pair(records):
            moves = [request for record in records for request in service.prepare(record)]
            judged = each(service, [("/v1/replays", record) for record in records])
            return service.cost(moves) / len(records), judged

        pairs = (pair(londons(n)) for n in range(ROUNDS + 1))
        report("London moves one by one / POST /v1/replays", pairs)


def fill(service, redis, count):
    """Store that many games in play: one made through the API, and copies of it under other ids."""
    record = random_record(0)
    created = service.post("/v1/games", record | {"actions": record["actions"][:18]})
    game_id = orjson.loads(created)["game"]["id"]
    keys = [key.decode() for key in redis.client.keys(f"*{game_id}")]
    for start in range(1, count, 1000):
        with redis.client.pipeline(transaction=False) as pipeline:
            for number in range(start, min(count, start + 1000)):
                for key in keys:
                    pipeline.copy(key, key.replace(game_id, f"{game_id[:2]}{number:032x}"))
            pipeline.execute()


def many_against_few(folder):
    with signalbox(folder / "many") as many, signalbox(folder / "few") as few:
        fill(*many, 100_000)
        fill(*few, 1000)
        large, small = (redis.client.info("memory")["used_memory"] for _, redis in (many, few))
        print(f"Redis memory for a half-played solo London game: {(large - small) / 99e6:.1f} KB")

        def cost(service, redis, records):
            moves = [request for record in records for request in service.prepare(record)]
            before = redis_cpu(redis)
            return (service.cost(moves) + redis_cpu(redis) - before) / len(moves)

        pairs = ((cost(*many, londons(n)), cost(*few, londons(n))) for n in range(ROUNDS + 1))
        report("A move with 100,000 games / 1,000, Redis included", pairs)


def redis_cpu(redis):
    used = redis.client.info("cpu")
    return used["used_cpu_sys"] + used["used_cpu_user"]
