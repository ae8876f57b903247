"""The floor's rulings for real cards: facts in, a ruling with its clauses out."""
