"""Faults on real processes, while people play."""
