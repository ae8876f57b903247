"""`floorman serve`."""

import gc
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from floorman import logs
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
        str | None, Option(metavar="R", help=f"{RULES_HELP} Published, if it has changed.")
    ] = None,
    copy_to: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep a copy to take over from, as on a USB drive. Remembered."),
    ] = None,
    no_copy: Annotated[bool, Option("--no-copy", help="Stop keeping that copy.")] = False,
    backup_to: Annotated[
        Path | None, Option(metavar="DIR", help="For scheduled backups; DATA/backups unless told.")
    ] = None,
    database: Annotated[
        str | None, Option(metavar="URL", help="Keep the room in PostgreSQL. Remembered.")
    ] = None,
    capacity: Annotated[
        int | None,
        Option(metavar="N", min=1, help="People connected, past which newcomers wait; 12,000."),
    ] = None,
    nats: Annotated[
        str | None,
        Option(metavar="URL", help="Share the room with other nodes, through this NATS server."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(
            metavar="ADDRESS", help="A proxy, or its network, to take visitors' addresses from."
        ),
    ] = None,
    metrics_port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="Serve Prometheus metrics here.")
    ] = None,
    metrics_host: Annotated[
        str, Option(metavar="H", help="The address for the metrics, which have no password.")
    ] = "127.0.0.1",
    log_format: Annotated[logs.Format, Option(help="Of the log, on standard error.")] = "text",
    log_level: Annotated[logs.Level, Option(help="The least that is logged.")] = "info",
) -> None:
    """Run the room."""
    from floorman.web import addresses
    from floorman.web.stopping import Stop

    buses = [] if nats is None else addresses.nats_servers(nats)
    if buses and demo:
        raise Refusal("malformed", "--demo is for a single node. Leave out --nats.")
    if copy_to and no_copy:
        raise Refusal("malformed", "Give --copy-to or --no-copy, not both.")
    house_rules = None if rules is None else read_rules(rules)
    public_url = None if public_url is None else addresses.public_origin(public_url)
    proxies = [addresses.proxy_network(typed) for typed in trusted_proxy or ()]
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    reached_at = host
    if host in addresses.EVERY_ADDRESS:
        reached_at = addresses.lan_address() if lan else "localhost"

    stop = Stop()
    with stop.on_signals(), addresses.listen(host, port) as listener:
        url = addresses.http_url(reached_at, listener.getsockname()[1])
        logs.start_log(log_format, log_level)
        # What the imports make lives for ever, so collecting it only slows the start.
        gc.disable()
        from floorman.store.folder import Folder, remembered_url
        from floorman.web.server import run_room

        gc.freeze()
        gc.enable()
        if copy_to and (database is not None or remembered_url(data)):
            raise Refusal(
                "malformed",
                "--copy-to copies a room in SQLite. For one in PostgreSQL, use floorman backup "
                "or PostgreSQL's own replication.",
            )
        if buses and database is None and not remembered_url(data):
            raise Refusal("malformed", "--nats needs --database: nodes share a room in PostgreSQL.")
        with closing(Folder(data, database)) as folder:
            run_room(
                folder,
                listener,
                nats=buses,
                public_url=public_url or (url if lan else None),
                demo=demo,
                rules=house_rules,
                copy_to=copy_to,
                stop_copying=no_copy,
                backup_to=backup_to,
                trusted_proxies=proxies,
                metrics_at=None if metrics_port is None else (metrics_host, metrics_port),
                stop=stop,
                capacity=capacity,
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
