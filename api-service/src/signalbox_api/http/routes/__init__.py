"""Every route of the API."""

from . import clocks, endings, following, games, operations, records, rulesets, seats

OPERATIONS = [
    operation
    for module in (rulesets, games, following, seats, endings, clocks, records, operations)
    for operation in module.route.operations
]
