"""A live tournament. Its stored state is its log of steps, and all else is reckoned from that."""
