"""An online tournament: its director and all its tables, as one machine."""
