"""London's bots. Only the expert and its parts need NumPy."""
