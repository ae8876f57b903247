"""One room on several nodes: each game has one owner, and the others follow its log."""
