"""Every target, by its name."""

from fuzz import files, forms, games, typed

TARGETS = games.TARGETS | files.TARGETS | typed.TARGETS | forms.TARGETS
