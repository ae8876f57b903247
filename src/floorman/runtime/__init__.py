"""Running games: commands in, one commit for many, and only then the telling."""
