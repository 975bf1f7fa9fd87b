"""Every route of the API."""

from . import following, games, operations, records, rulesets, seats

OPERATIONS = [
    operation
    for module in (rulesets, games, following, seats, records, operations)
    for operation in module.route.operations
]
