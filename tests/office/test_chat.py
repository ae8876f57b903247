import pytest
from sqlalchemy import Connection, func, select

from floorman.office import chat, members
from floorman.refusal import Refusal
from floorman.store.home_schema import chat_lines

FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" nice\r\n\thand\x00\x1b ", "nice hand"),
        ("\u202eabc\u2066d\u2069\u200f", "abcd"),
        (f"{FAMILY} שלום <b>", f"{FAMILY} שלום <b>"),
        ("a" + "\u0301" * 90, "a" + "\u0301" * 4),
    ],
)
def test_a_line_loses_only_what_could_disturb_others(typed: str, kept: str) -> None:
    assert chat.clean_chat(typed) == kept


def test_a_line_with_nothing_to_see_is_refused() -> None:
    with pytest.raises(Refusal, match="nothing in that message"):
        chat.clean_chat(" \u202e\u200d\x07")


def test_a_table_shows_its_last_50_lines_and_forgets_its_oldest(
    connection: Connection, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(chat, "LINES_KEPT", 60)
    ann = members.add_member(connection, "guest", "Ann", 0)
    chat.add_line(connection, (1, 2), ann, "0", "elsewhere", 0)
    for n in range(70):
        chat.add_line(connection, (1, 1), ann, str(n), str(n), n)
    assert chat.add_line(connection, (1, 1), ann, "69", "again", 70) is None
    assert [int(line.text) for line in chat.latest_lines(connection, (1, 1))] == [*range(20, 70)]
    assert connection.scalar(select(func.count()).select_from(chat_lines)) == 61
