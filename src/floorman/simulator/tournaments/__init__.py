"""Tournaments in the simulated room: their plans, their players, their floor, and their checks."""
