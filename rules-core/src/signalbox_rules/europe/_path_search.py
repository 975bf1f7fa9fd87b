"""The longest paths in a network with many loops, as sets of routes.

A set of routes is a path if it is connected and just two of its cities, the ends, are *odd*: they
meet an odd number of its routes. The search takes or leaves each route in turn. Of the past it
keeps only the state of the *frontier*, the cities with routes both behind and ahead: which of them
are odd so far, and which are joined. This is dynamic programming over a path decomposition. Its
time is exponential in the size of the frontier, which 45 trains cannot make large.

A *parity* has a bit for each odd city of the frontier, above two bits that count the ends left
behind. So in 0b101_01 the first and the third city are odd, and the path has one end already.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ._board import Route

_ENDS = 0b11
_NO_WAY = -1000
_WORK_OF_AN_ORDER = 500  # finding one takes about as long as so many states of the search


class _Step(NamedTuple):
    bit: int  # of its route, in a set of routes
    length: int
    cities: int
    entering: int  # those of its cities that have no earlier route
    leaving: int  # those that have no later one
    may_end: list[int]  # those that leave and are odd in the whole network, as every end is


def longest_sets(routes: Sequence[Route], most_sets: int) -> list[int]:
    """Up to so many longest paths, with bit `i` for `routes[i]`.

    The routes must be connected, and must not be a path themselves.
    """
    steps = _steps(routes)
    by_parity = _most_by_parity(steps)
    learnt: dict[tuple[int, int, tuple[int, ...]], int] = {}
    found: list[int] = []

    def search(at: int, parity: int, joined: tuple[int, ...], chosen: int, need: int) -> int:
        """Find the sets that add `need` trains from here. Returns the most that any might add."""
        state = (at, parity, joined)
        if (most := learnt.get(state, need)) < need or len(found) == most_sets:
            return most
        bit, length, cities, _, leaving, _ = steps[at]
        most = _NO_WAY
        for gain, odd, taken in ((length, parity ^ cities, chosen | bit), (0, parity, chosen)):
            ends = odd & leaving
            odd = (odd ^ ends) + ends.bit_count()
            if (parity & _ENDS) + ends.bit_count() > 2:
                continue
            rest = by_parity[at + 1].get(odd, _NO_WAY)
            if gain + rest >= need:
                after = _joined_after(joined, cities if gain else 0, leaving)
                if after == (0,):  # The path has left the frontier, so it is complete.
                    rest = 0
                    if gain >= need:
                        found.append(taken)
                elif 0 in after:  # One part has left it, and can never join the others.
                    continue
                else:
                    rest = search(at + 1, odd, after, taken, need - gain)
            most = max(most, gain + rest)
        learnt[state] = most
        return most

    need = by_parity[0][0]
    while not found:
        need = search(0, 0, (), 0, need)
    return found


def _joined_after(joined: tuple[int, ...], added: int, leaving: int) -> tuple[int, ...]:
    """The groups of joined frontier cities, after a route between `added` and less `leaving`."""
    groups = [group & ~leaving for group in joined if not group & added]
    if added:
        groups.append((sum([group for group in joined if group & added]) | added) & ~leaving)
    return tuple(sorted(groups))


def _most_by_parity(steps: list[_Step]) -> list[dict[int, int]]:
    """Before each step and by parity, the most that the rest adds if it need not be connected."""
    tables = [{2: 0}]
    for _, length, cities, entering, _, may_end in reversed(steps):
        rest = tables[-1]
        for city in may_end:
            rest = rest | {(odd - 1) | city: most for odd, most in rest.items() if odd & _ENDS}
        table = {odd: most for odd, most in rest.items() if not odd & entering}
        for odd, most in rest.items():
            odd ^= cities
            if not odd & entering and table.get(odd, -1) < most + length:
                table[odd] = most + length
        tables.append(table)
    return tables[::-1]


def _steps(routes: Sequence[Route]) -> list[_Step]:
    bits: dict[str, int] = {}
    pairs = [[bits.setdefault(city, 4 << len(bits)) for city in route.cities] for route in routes]
    near = dict.fromkeys(bits.values(), 0)
    for first, second in pairs:
        near[first] |= second
        near[second] |= first
    place = {city: number for number, city in enumerate(_narrow_order(near))}
    pairs = [sorted(pair, key=place.__getitem__) for pair in pairs]
    last = {first: place[second] for first, second in sorted(pairs, key=lambda p: place[p[1]])}
    left = Counter(city for pair in pairs for city in pair)
    odd = {city for city, count in left.items() if count % 2}
    steps, seen = [], 0
    # City by city, its routes to earlier ones. First come those that take one off the frontier.
    for index in sorted(range(len(pairs)), key=lambda i: (place[pairs[i][1]], last[pairs[i][0]])):
        left.subtract(pairs[index])
        cities, leaving = sum(pairs[index]), [city for city in pairs[index] if not left[city]]
        ends, length = [city for city in leaving if city in odd], routes[index].length
        steps.append(_Step(1 << index, length, cities, cities & ~seen, sum(leaving), ends))
        seen |= cities
    return steps


def _narrow_order(near: dict[int, int]) -> list[int]:
    """The cities in an order that keeps the frontier small. `near` has each one's neighbours."""
    tried: list[tuple[int, list[int]]] = []
    for start in sorted(near, key=lambda city: near[city].bit_count()):
        order = list(_greedy_order(near, start))
        work = sum(near[city].bit_count() << frontier for city, frontier in order)
        tried.append((work, [city for city, _ in order]))
        if min(tried)[0] < 2 * _WORK_OF_AN_ORDER * len(tried):  # Another would not pay.
            break
    return min(tried)[1]


def _greedy_order(near: dict[int, int], city: int) -> Iterator[tuple[int, int]]:
    """From this city on, each next one and the size of the frontier with it."""
    ahead = sum(near)
    frontier: list[int] = []
    while True:
        ahead ^= city
        frontier = [each for each in (*frontier, city) if near[each] & ahead]
        yield city, len(frontier)
        if not ahead:
            return
        # A good next city brings frontier cities near their last route, and opens few routes.
        worth: dict[int, float] = {}
        for each in frontier:
            others = near[each] & ahead
            share = 1 / others.bit_count() ** 2 + 0.2
            while others:
                other = others & -others
                others ^= other
                if other not in worth:
                    opened = (near[other] & ahead).bit_count()
                    worth[other] = -0.1 * opened - bool(opened)
                worth[other] += share
        city = max(worth, key=worth.__getitem__)
