"""A tournament apart from its cards: the plan, entries, balancing, places and prizes."""
