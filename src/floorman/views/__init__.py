"""What each viewer is told. Cards reach a message only through `hand.sight` or a public event."""
