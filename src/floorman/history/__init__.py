"""Hand histories: reading PHH, and playing it through the engine."""
