"""A tournament dealt with real cards: its programme, clock, seats, and the steps that staff take."""
