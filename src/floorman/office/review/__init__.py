"""Looking back at finished hands: search, statistics and shared links."""
