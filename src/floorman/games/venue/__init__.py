"""Games dealt with real cards. Each is a head with no tables of its own, run by staff."""
