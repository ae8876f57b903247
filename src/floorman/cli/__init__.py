"""The `floorman` command. Each command imports what it needs when it runs, to start quickly."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from floorman.cli import (
    audit,
    backup,
    export,
    integrity,
    members,
    move,
    nodes,
    prizes,
    replay,
    reset_password,
    rules,
    ruling,
    serve,
    simulate,
    verify,
)
from floorman.refusal import Outage, Refusal

BAD_INPUT = 2
_PIPE_CLOSED = 141

app = typer.Typer(
    name="floorman",
    help="A self-hosted poker room.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(audit.audit)
app.command()(nodes.nodes)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(export.export)
app.command()(move.move)
app.command()(prizes.deal)
app.command()(prizes.payouts)
app.command()(prizes.refund)
app.command()(replay.replay)
app.command()(ruling.ruling)
app.command()(reset_password.reset_password)
app.command(context_settings={"auto_envvar_prefix": "FLOORMAN"})(serve.serve)
app.command()(simulate.simulate)
app.command()(verify.verify)
app.add_typer(integrity.app, name="integrity")
app.add_typer(members.app, name="members")
app.add_typer(rules.app, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"floorman {version('floorman')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _floorman(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: Sequence[str]) -> int:
    """The exit status. A command reports bad input by raising a Refusal, or letting OSError out."""
    try:
        status = app(list(arguments), prog_name="floorman", standalone_mode=False)
        sys.stdout.flush()
    except Refusal as refusal:
        cause = refusal.reason
    except Outage as outage:
        cause = str(outage)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except typer.TyperException as error:
        cause = error.format_message()
    else:
        return status if isinstance(status, int) else 0
    print(f"floorman: {cause}", file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        # A name that the terminal cannot show must not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
