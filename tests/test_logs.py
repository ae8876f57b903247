import io
import json
import logging
import sqlite3

import psycopg.errors
import pytest

from floorman.logs import REPEATS_A_MINUTE, SafeHandler, safe_traceback

SECRET = "As Kd"


def logged(*records):
    handler = SafeHandler(stream := io.StringIO(), "json")
    for record in records:
        usual = {"name": "floorman.x", "levelno": logging.ERROR, "levelname": "ERROR"}
        handler.handle(logging.makeLogRecord(usual | record))
    handler.close()
    return [json.loads(line) for line in stream.getvalue().splitlines()]


def fail(error):
    raise error


def fail_in_fixed_words():
    raise AssertionError("the pot is short")


def chained():
    try:
        {}[SECRET]
    except KeyError as error:
        raise ExceptionGroup("both " + SECRET, [ValueError(SECRET)]) from error


@pytest.mark.parametrize(
    ("fault", "last_line"),
    [
        (lambda: int(SECRET), "ValueError: [withheld]"),
        (chained, "ExceptionGroup: [withheld]"),
        (lambda: open(f"/nowhere/{SECRET}"), "FileNotFoundError: No such file or directory"),  # noqa: PTH123, SIM115
        (lambda: fail(psycopg.errors.UniqueViolation(SECRET)), "UniqueViolation: SQLSTATE 23505"),
        (lambda: sqlite3.connect(":memory:").execute("SELECT * FROM t"), "no such table: t"),
        (lambda: SECRET.suit, "AttributeError: 'str' object has no attribute 'suit'"),
        (fail_in_fixed_words, "AssertionError: the pot is short"),
    ],
)
def test_an_exception_keeps_its_words_only_if_they_hold_no_data(fault, last_line):
    with pytest.raises(Exception) as caught:  # noqa: PT011
        fault()
    told = safe_traceback(caught.value)
    assert told.endswith(last_line)
    assert "test_logs.py" in told
    assert SECRET not in told


@pytest.mark.parametrize(
    ("name", "message", "args", "written"),
    [
        (
            "floorman.x",
            "Table %d: %s, %r",
            (3, [SECRET], ValueError(SECRET)),
            "Table 3: [list], 'ValueError: [withheld]'",
        ),
        (
            "floorman.x",
            "No %s",
            ("postgresql://me:p@ss@db/room",),
            "No postgresql://[withheld]@db/room",
        ),
        ("floorman.x", "No %s", ("host=db password=x1",), "No host=db password=[withheld]"),
        ("floorman.x", "From %s", ("a\nERROR b",), "From a ERROR b"),
        (
            "asyncio",
            f"Exception in callback tell({SECRET})\nhandle: …",
            (),
            "Exception in callback tell",
        ),
        ("uvicorn.error", "%s gave %d", ("/claim/abc", 403), "[str] gave 403"),
    ],
)
def test_a_message_holds_no_object_and_no_password(name, message, args, written):
    assert logged({"name": name, "msg": message, "args": args})[0]["message"] == written


def test_a_repeating_error_is_counted_and_hides_no_other():
    again = [{"msg": "Again", "lineno": 1, "created": at / 10} for at in range(1000)]
    lines = logged(*again[:500], {"msg": "Other", "lineno": 2, "created": 50}, *again[500:])
    assert [line["message"] for line in lines].count("Other") == 1
    assert [line["left_out"] for line in lines if "left_out" in line] == [595, 395]
    assert len(lines) == 2 * (REPEATS_A_MINUTE + 1) + 1
