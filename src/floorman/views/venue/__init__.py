"""What the screens of games with real cards are shown."""
