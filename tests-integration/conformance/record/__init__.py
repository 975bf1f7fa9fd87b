"""Makes all that the kit has recorded from the engine: `make cases`.

It is seeded, so the files change only when the rules' behaviour or this code does.
"""
