"""What the public API knows: its tokens, its shapes, and how each is read from the room."""
