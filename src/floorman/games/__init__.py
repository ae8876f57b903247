"""Whole games as state machines: commands go in, and events come out."""
