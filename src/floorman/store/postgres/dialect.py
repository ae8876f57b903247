"""PostgreSQL with SQLite's integers and text, so that one schema and one query serve both.

Every integer has 64 bits. Text is compared by its bytes, and may hold any character.
"""

import re
from collections.abc import Callable
from typing import Any

from sqlalchemy import BinaryExpression, Column, Dialect, Integer, String
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler, PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg

URL = "postgresql+floorman://"

_ESCAPED = re.compile("\x01([\x01\x02])")


def _escape(text: Any) -> Any:
    """PostgreSQL cannot hold NUL. This keeps the order of texts, and loses nothing."""
    if isinstance(text, str) and ("\x00" in text or "\x01" in text):
        return text.replace("\x01", "\x01\x02").replace("\x00", "\x01\x01")
    return text


def _unescape(text: Any) -> Any:
    if isinstance(text, str) and "\x01" in text:
        return _ESCAPED.sub(lambda found: chr(ord(found[1]) - 1), text)
    return text


class _Text(String):
    render_bind_cast = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        return _escape

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return _unescape


class _Types(PGTypeCompiler):
    def visit_integer(self, type_: Integer, **_: Any) -> str:
        return "BIGINT"


class _Tables(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        if isinstance(column.type, String):
            return f'{written} COLLATE "C"'
        return written.replace(" SERIAL", " BIGSERIAL")


class _Statements(PGCompiler_psycopg):
    def visit_floordiv_binary(self, binary: BinaryExpression[Any], operator: Any, **kw: Any) -> str:
        """A sum of integers is NUMERIC, whose `/` keeps the fraction."""
        left, right = (self.process(side, **kw) for side in (binary.left, binary.right))
        return f"CAST(div({left}, {right}) AS BIGINT)"


class LikeSqlite(PGDialect_psycopg):
    supports_statement_cache = True
    type_compiler_cls = _Types
    statement_compiler = _Statements
    ddl_compiler = _Tables
    # An Integer parameter is cast to 32 bits otherwise. The driver fits the type to the value.
    colspecs = {**PGDialect_psycopg.colspecs, String: _Text, Integer: Integer}  # noqa: RUF012


registry.register("postgresql.floorman", __name__, LikeSqlite.__name__)
