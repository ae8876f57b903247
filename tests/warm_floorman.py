"""What every served room of the tests would repeat, done once before `forking` forks them."""

import gc
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from fastapi.routing import iter_route_contexts
from jinja2 import FileSystemBytecodeCache

from floorman.store.folder import DATABASE_FILE, Folder
from floorman.web.app import PAGES
from floorman.web.rendering import TEMPLATES
from tests import quick_floorman

_LATE_IMPORTS = "floorman.cli floorman.web.server floorman.office.demo nats psycopg uvloop"

for _module in _LATE_IMPORTS.split():
    import_module(_module)
with tempfile.TemporaryDirectory() as _folder:
    Folder(Path(_folder)).close()
    _MIGRATED = Path(_folder, DATABASE_FILE).read_bytes()
list(iter_route_contexts(PAGES.routes))
gc.freeze()


def run(arguments: list[str], templates: str) -> None:
    """`templates` is a folder in which rooms leave each other the templates that they compile."""
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(templates)
    data = Path(arguments[arguments.index("--data") + 1])
    if not data.exists() and "--database" not in arguments:
        data.mkdir(mode=0o700, parents=True)
        (data / DATABASE_FILE).write_bytes(_MIGRATED)
    sys.argv = ["floorman", *arguments]
    quick_floorman.main()
