"""Where the room copies itself to: as it was told at this start, or as it remembers."""

from pathlib import Path

from floorman.office.office import Office
from floorman.office.settings import save_settings
from floorman.refusal import Refusal
from floorman.store.copying.copier import Copier
from floorman.store.copying.copy import Copy
from floorman.store.folder import Folder


def start_copying(office: Office, folder: Folder, to: Path | None, *, stop: bool) -> Copier | None:
    """A room that has taken over from a copy, or moved to PostgreSQL, forgets where it copied."""
    forget = stop or folder.was_copy or office.database.is_postgres
    remembered = "" if forget else office.settings.copy_to
    path = str(to.absolute()) if to else remembered
    copy = None
    if path:
        try:
            copy = Copy(folder.path, Path(path), may_begin=to is not None)
            if to:
                copy.check()
        except OSError as error:
            raise Refusal("unavailable", f"{path} cannot be used: {error.strerror}.") from error
    if path != office.settings.copy_to:
        with office.database.write() as connection:
            save_settings(connection, copy_to=path)
        office.reload_settings()
    return Copier(office.database, copy) if copy else None
