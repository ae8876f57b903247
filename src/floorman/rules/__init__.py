"""House rules: typed settings, the presets, and the clauses they publish."""
