"""What the rulings pages ask, and how they read the answers."""
