"""The expert bot: a learned value of positions and a shallow search. Only this needs NumPy."""
