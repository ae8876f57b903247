"""Rooms of honest scripted players with cheats planted among them, on the real hand engine."""
