"""A continuous copy of the room in a second folder, from which another computer can take over."""
