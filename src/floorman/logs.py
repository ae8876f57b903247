"""The server's log. It writes only what is known to be safe, as any value may hold a card."""

import json
import logging
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from types import TracebackType
from typing import Literal, TextIO

from floorman.refusal import Outage

Format = Literal["text", "json"]
Level = Literal["debug", "info", "warning", "error"]

REPEATS_A_MINUTE = 5
_FORMAT_VARIABLE = "FLOORMAN_LOG_FORMAT"
_WITHHELD = "[withheld]"
_PASSWORD = re.compile(r"(?<=://)[^\s/]+(?=@)|(?<=password=)[^\s&]+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_NAMING_ONLY_CODE = (AttributeError, NameError, ImportError, RecursionError, ZeroDivisionError)

log = logging.getLogger(__name__)


def start_log(form: Format, level: Level) -> None:
    """To standard error. Whatever else Python would print there comes through it too."""
    os.environ[_FORMAT_VARIABLE] = form
    # Below a warning, libraries write out paths, headers and whole frames.
    floor = logging.ERROR if level == "error" else logging.WARNING
    logging.basicConfig(handlers=[SafeHandler(sys.stderr, form)], level=floor)
    logging.getLogger("floorman").setLevel(level.upper())
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    sys.unraisablehook = lambda unraisable: _uncaught(unraisable.exc_value)
    threading.excepthook = lambda thread: _uncaught(thread.exc_value)


def start_worker_log() -> None:
    """In a process that the room started, and that shares its standard error."""
    start_log("json" if os.environ.get(_FORMAT_VARIABLE) == "json" else "text", "warning")


def _uncaught(error: BaseException | None) -> None:
    log.error("A fault was not caught", exc_info=error)


@dataclass
class _Minute:
    began: float
    first: dict[str, object]
    seen: int = 0


class SafeHandler(logging.Handler):
    """Above debug, each line of code gets `REPEATS_A_MINUTE`, and the rest are only counted."""

    def __init__(self, stream: TextIO, form: Format) -> None:
        super().__init__()
        self._stream = stream
        self._render = json.dumps if form == "json" else _as_text
        self._minutes: dict[tuple[str, int, type], _Minute] = {}

    def emit(self, record: logging.LogRecord) -> None:
        self._end_minutes(before=record.created - 60)
        error = record.exc_info[1] if record.exc_info else None
        source = (record.pathname, record.lineno, type(error))
        if record.levelno > logging.DEBUG:
            if source not in self._minutes:
                self._minutes[source] = _Minute(record.created, _fields(record))
            self._minutes[source].seen += 1
            if self._minutes[source].seen > REPEATS_A_MINUTE:
                return
        fields = _fields(record)
        # Where an outage was met says nothing of its cause.
        if isinstance(error, Outage):
            fields["message"] = f"{fields['message']}: {_tidy(str(error))}"
        elif error:
            fields["traceback"] = safe_traceback(error)
        self._write(fields)

    def close(self) -> None:
        self._end_minutes(before=float("inf"))
        super().close()

    def _end_minutes(self, before: float) -> None:
        for source, minute in list(self._minutes.items()):
            if minute.began <= before:
                del self._minutes[source]
                if minute.seen > REPEATS_A_MINUTE:
                    self._write(minute.first | {"left_out": minute.seen - REPEATS_A_MINUTE})

    def _write(self, fields: dict[str, object]) -> None:
        try:
            self._stream.write(self._render(fields) + "\n")
            self._stream.flush()
        except (OSError, ValueError):
            pass  # A full disk or a closed pipe must not stop the games.


def _fields(record: logging.LogRecord) -> dict[str, object]:
    return {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _tidy(_message(record)),
    }


def _as_text(fields: dict[str, object]) -> str:
    line = f"{fields['time']} {str(fields['level']).upper()} {fields['message']}"
    if "left_out" in fields:
        line += f" ({fields['left_out']} more like this were left out)"
    return f"{line}\n{fields['traceback']}" if "traceback" in fields else line


def _tidy(text: str) -> str:
    return _CONTROL.sub(" ", _PASSWORD.sub(_WITHHELD, text))


def _message(record: logging.LogRecord) -> str:
    """Our own lines may hold numbers, text and paths; a library's, numbers alone."""
    ours = record.name.startswith("floorman.")
    plain = (int, float, str, os.PathLike) if ours else (int, float)

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return _summary(value)
        return value if isinstance(value, plain) else f"[{type(value).__name__}]"

    text = record.msg if isinstance(record.msg, str) else str(shown(record.msg))
    if record.args and isinstance(record.args, tuple):
        try:
            text %= tuple(map(shown, record.args))
        except (TypeError, ValueError):
            text += f" {_WITHHELD}"
    # asyncio puts a callback's arguments and a task's exception into the message itself.
    return text if ours else re.split(r"[\n(<'\"]", text)[0].strip()


def safe_traceback(error: BaseException) -> str:
    """Where it was raised and from what, with no value that the code was working on."""
    return "\n".join(_traceback_lines(error, set()))


def _traceback_lines(error: BaseException, told: set[int]) -> Iterator[str]:
    told.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    within = error.exceptions[:3] if isinstance(error, BaseExceptionGroup) else ()
    for cause in filter(None, (earlier, *within)):
        if id(cause) not in told:
            yield from _traceback_lines(cause, told)
            yield "That led to:"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _summary(error)


def _summary(error: BaseException) -> str:
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    return f"{name}: {_tidy(exception_text(error))}".removesuffix(": ")


def exception_text(error: BaseException) -> str:
    """Its own words, if they cannot hold data."""
    library = type(error).__module__.partition(".")[0]
    if isinstance(error, Outage):
        return str(error)
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return os.strerror(error.errno)
    if library == "sqlite3" and hasattr(error, "sqlite_errorname"):
        return str(error)
    if library == "psycopg":
        # The server's messages quote values. The driver's own say why it cannot connect.
        if state := getattr(error, "sqlstate", None):
            return f"SQLSTATE {state}"
        if type(error).__name__ in ("OperationalError", "ConnectionTimeout"):
            return str(error).partition("\n")[0]
    if not error.args:
        return ""
    if isinstance(words := error.args[0], str) and (
        type(error) in _NAMING_ONLY_CODE or _is_literal(words, error.__traceback__)
    ):
        return words
    return _WITHHELD


def _is_literal(words: str, trace: TracebackType | None) -> bool:
    """Whether the function that raised it has these very words in its source."""
    frames = [frame for frame, _ in traceback.walk_tb(trace)]
    return bool(frames) and " " in words and words in frames[-1].f_code.co_consts
