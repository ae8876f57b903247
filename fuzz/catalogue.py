"""Every target, by its name."""

from fuzz import files, forms, games, typed

MODULES = {name: module for module in (games, files, typed, forms) for name in module.TARGETS}
