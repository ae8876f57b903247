"""What every served room of the tests would repeat, done once before `forking` forks them."""

import gc
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from fastapi.routing import iter_route_contexts
from jinja2 import FileSystemBytecodeCache

from floorman.store.folder import Folder
from floorman.web.app import PAGES
from floorman.web.rendering import TEMPLATES
from tests import quick_floorman

_LATE_IMPORTS = "floorman.cli floorman.web.server floorman.office.demo nats psycopg uvloop"

for _module in _LATE_IMPORTS.split():
    import_module(_module)
with tempfile.TemporaryDirectory() as _folder:
    Folder(Path(_folder)).close()
list(iter_route_contexts(PAGES.routes))
gc.freeze()


def run(arguments: list[str], templates: str) -> None:
    """`templates` is a folder in which rooms leave each other the templates that they compile."""
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(templates)
    sys.argv = ["floorman", *arguments]
    quick_floorman.main()
