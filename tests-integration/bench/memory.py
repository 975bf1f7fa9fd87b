"""Redis memory for a game, by MEMORY USAGE over all of its keys, the create's mark included."""

from statistics import mean

from .rig import random_record, signalbox

_GAMES = {
    "solo London": (40, ("london", 1, None)),
    "solo London with both options": (40, ("london", 1, {"objectives": True, "powers": True})),
    "4-seat London": (10, ("london", 4, None)),
    "2-seat house Europe": (10, ("europe", 2, None)),
    "4-seat published Europe": (10, ("europe", 4, {"preset": "published"})),
}


def finished_games(folder):
    with signalbox(folder) as (service, redis):
        for name, (count, setting) in _GAMES.items():
            sizes = []
            for seed in range(count):
                redis.client.flushall()
                service.cost(service.prepare(random_record(seed, *setting)))
                keys = redis.client.keys("signalbox:{*")
                sizes.append(sum(redis.client.memory_usage(key, samples=0) for key in keys) / 1000)
            print(f"Finished {name}: {mean(sizes):.1f} KB (largest {max(sizes):.1f} KB)")
