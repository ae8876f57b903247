"""Cards, the deck, hand ranking and winning chances."""
