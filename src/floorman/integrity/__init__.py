"""Looking for collusion and bots in finished hands. It gives findings, and sanctions nobody."""
