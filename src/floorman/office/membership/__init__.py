"""Joining the room, staff notes, a member's own limits, their data, and moving in."""
