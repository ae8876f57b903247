"""Scripted players in the real room, on a simulated clock, with every step checked."""
