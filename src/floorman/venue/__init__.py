"""A tournament dealt with real cards: its programme, clock, seats, and the steps staff take."""
