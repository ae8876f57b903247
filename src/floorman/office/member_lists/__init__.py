"""Importing a member list, however it was saved."""
