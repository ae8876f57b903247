"""One session of a card room's cash games, dealt with real cards."""
