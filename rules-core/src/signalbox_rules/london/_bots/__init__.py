"""The `greedy` and `expert` bots. Only the expert and its parts need NumPy."""
