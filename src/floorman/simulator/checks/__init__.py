"""What must hold after every command. Each check says what is wrong through a `Report`."""

from collections.abc import Callable

Report = Callable[[str], None]
