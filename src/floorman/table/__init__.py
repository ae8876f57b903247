"""A table from hand to hand: seats, the button, blinds owed and the clock."""
