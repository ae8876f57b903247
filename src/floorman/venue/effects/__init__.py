"""What each kind of step does to the standing. `venue.reckoning` calls these."""
