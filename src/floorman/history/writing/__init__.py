"""Finished hands as PHH, Open Hand History and PokerStars text."""
