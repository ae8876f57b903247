"""`floorman serve`."""

import gc
import logging
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from floorman.cli.options import RULES_HELP, read_rules
from floorman.refusal import Refusal

if TYPE_CHECKING:
    from floorman.web.site import Site


def serve(
    data: Annotated[Path, Option(metavar="DIR", help="The room's folder; made if it is missing.")],
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 for any free one.")] = 8000,
    host: Annotated[
        str | None, Option(metavar="H", help="The address to listen on; 127.0.0.1 unless told.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address for links and QR codes.")
    ] = None,
    lan: Annotated[
        bool, Option("--lan", help="Serve the home network, and show its address and QR code.")
    ] = False,
    demo: Annotated[
        bool, Option("--demo", help="Open play tables with scripted players; no sign-up.")
    ] = False,
    rules: Annotated[
        str | None, Option(metavar="R", help=f"{RULES_HELP} Remembered, for new stakes.")
    ] = None,
    copy_to: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep a copy to take over from, as on a USB drive. Remembered."),
    ] = None,
    no_copy: Annotated[bool, Option("--no-copy", help="Stop keeping that copy.")] = False,
    database: Annotated[str | None, Option(metavar="URL", help="Not available yet.")] = None,
    nats: Annotated[str | None, Option(metavar="URL", help="Not available yet.")] = None,
) -> None:
    """Run the room."""
    from floorman.web import addresses

    for flag, given in ("--database", database), ("--nats", nats):
        if given is not None:
            raise Refusal(
                "unavailable",
                f"{flag} is not available yet. A room is one process, with SQLite in --data.",
            )
    if copy_to and no_copy:
        raise Refusal("malformed", "Give --copy-to or --no-copy, not both.")
    house_rules = None if rules is None else read_rules(rules)
    public_url = None if public_url is None else addresses.public_origin(public_url)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    reached_at = host
    if host in addresses.EVERY_ADDRESS:
        reached_at = addresses.lan_address() if lan else "localhost"

    with addresses.listen(host, port) as listener:
        url = addresses.http_url(reached_at, listener.getsockname()[1])
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        # What the imports make lives for ever, so collecting it only slows the start.
        gc.disable()
        from floorman.store.folder import Folder
        from floorman.web.server import run_room

        gc.freeze()
        gc.enable()
        with closing(Folder(data)) as folder:
            run_room(
                folder,
                listener,
                public_url=public_url or (url if lan else None),
                demo=demo,
                rules=house_rules,
                copy_to=copy_to,
                stop_copying=no_copy,
                on_ready=lambda site: _announce(site, url, lan=lan),
            )


def _announce(site: "Site", url: str, *, lan: bool) -> None:
    public = site.public_url or url
    print(f"Floorman is open at {public}" + ("" if public == url else f" (listening at {url})"))
    if lan:
        import segno

        print("Friends on this network can scan this:")
        segno.make(public, micro=False).terminal(compact=True, border=2)
    if site.copier:
        print(f"It copies itself to {site.copier.path}")
    if site.founding.token:
        print("The room has no owner yet. This link makes one, and works once:")
        print(f"  {public}/setup/{site.founding.token}")
    print("Ctrl+C stops it.", flush=True)
