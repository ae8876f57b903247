"""A cash game: one stake with its list and its tables. A home game is one with a host."""
