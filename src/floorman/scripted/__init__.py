"""Players that are programs. They know only what a browser is sent."""
