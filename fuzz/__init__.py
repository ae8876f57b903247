"""Coverage-guided fuzzing of every parser that Floorman has of its own: `python -m fuzz`."""
