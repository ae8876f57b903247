"""What the office has on file about tournaments: results, tickets and the floor's reasons."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, or_, select

from floorman.office.members import Member
from floorman.store.members_schema import admissions
from floorman.store.schema import accounts, finishes, remarks, tournaments

PAGE_LENGTH = 30
REMARKS_SHOWN = 20


class Past(NamedTuple):
    game: int
    name: str
    book: str
    stage: str
    entries: int
    pool: int
    ended_at: int
    winners: list[int]
    """More than one if first place was shared."""
    place: int | None
    """With `won`, the reader's own. None if they did not play."""
    won: int | None


def past(connection: Connection, reader: Member, book: str, own: bool, page: int) -> list[Past]:
    """A page, newest first, with one line more if another follows. Home games have their own."""
    mine = finishes.alias()
    played = mine.c.member.is_not(None)
    wanted: list[ColumnElement[bool]] = [
        tournaments.c.book.in_([book] if book else ["money", "play"])
    ]
    if own or not reader.admitted:
        wanted.append(played)
    elif not reader.may("floor"):
        invited = select(admissions.c.game).where(admissions.c.member == reader.id)
        wanted.append(or_(~tournaments.c.private, played, tournaments.c.game.in_(invited)))
    rows = connection.execute(
        select(
            *(tournaments.c[name] for name in Past._fields[:7]),
            mine.c.place,
            mine.c.prize + mine.c.bounties,
        )
        .outerjoin(mine, and_(mine.c.game == tournaments.c.game, mine.c.member == reader.id))
        .where(*wanted, tournaments.c.entries > 0)
        .order_by(tournaments.c.ended_at.desc(), tournaments.c.game.desc())
        .offset((page - 1) * PAGE_LENGTH)
        .limit(PAGE_LENGTH + 1)
    ).all()
    winners: dict[int, list[int]] = {row.game: [] for row in rows}
    firsts = select(finishes.c.game, finishes.c.member).filter_by(place=1).order_by("member")
    for game, member in connection.execute(firsts.where(finishes.c.game.in_(winners))):
        winners[game].append(member)
    return [Past._make((*row[:7], winners[row.game], *row[7:])) for row in rows]


def tickets(connection: Connection, member: int) -> list[tuple[str, int, int]]:
    """The book, the value and how many the member holds."""
    rows = connection.execute(
        select(accounts).where(
            accounts.c.book.in_(["money", "play"]),
            # As a range, so that only the ticket accounts are read.
            accounts.c.name.between("ticket:", "ticket;"),
            accounts.c.name.endswith(f":{member}"),
            accounts.c.balance > 0,
        )
    )
    values = ((book, int(name.split(":")[1]), balance) for book, name, balance in rows)
    return sorted((book, value, balance // value) for book, value, balance in values)


def floor_remarks(connection: Connection, game: int) -> list[tuple[int, str]]:
    """Who acted and why, the latest first."""
    said = select(remarks.c.member, remarks.c.text).filter_by(game=game, table_no=0)
    rows = connection.execute(said.order_by(remarks.c.seq.desc()).limit(REMARKS_SHOWN))
    return [(member, text) for member, text in rows]
