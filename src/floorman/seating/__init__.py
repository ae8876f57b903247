"""Who has the right to a seat: the waiting list, seat changes and draws. It knows no cards."""
