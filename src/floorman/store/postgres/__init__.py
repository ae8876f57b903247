"""A room in PostgreSQL."""
