"""Proving to a player that the cards they saw came, in order, from the deck committed to."""
