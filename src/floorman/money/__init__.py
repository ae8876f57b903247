"""Amounts, exact division, and transfers between accounts. An amount is an int of minor units."""

MAX_AMOUNT = 10**13
"""Far enough below 2**53 that a browser adds up any table exactly."""
