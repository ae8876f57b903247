"""Commands for those who work on Floorman."""
