"""Points over a season of tournaments (TRN-29), worked out afresh from their results."""

from msgspec import Struct, structs
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from floorman.refusal import Refusal
from floorman.store.schedule_schema import leaderboards
from floorman.store.schema import finishes, tournaments
from floorman.tournament.points import parse_formula


class Board(Struct, frozen=True):
    id: int
    name: str
    book: str
    formula: str
    series: int
    """0 for every public tournament."""
    begins_at: int
    ends_at: int
    """A tournament counts if it ends at or after `begins_at`, and before this."""


class Score(Struct, gc=False):
    member: int
    rank: int = 0
    points: float = 0
    played: int = 0
    wins: int = 0
    winnings: int = 0


def add_board(connection: Connection, board: Board) -> int:
    if any(other.name == board.name for other in every_board(connection)):
        raise Refusal("repeated", "There is a leaderboard of that name already.")
    row = {name: value for name, value in structs.asdict(board).items() if name != "id"}
    added = connection.execute(insert(leaderboards).returning(leaderboards.c.id), row)
    number: int = added.scalar_one()
    return number


def remove_board(connection: Connection, number: int) -> None:
    connection.execute(delete(leaderboards).filter_by(id=number))


def every_board(connection: Connection) -> list[Board]:
    in_order = select(leaderboards).order_by(leaderboards.c.ends_at.desc(), leaderboards.c.id)
    rows = connection.execute(in_order)
    return [Board(*row) for row in rows]


def tournaments_counted(connection: Connection, board: Board) -> int:
    return connection.scalar(select(func.count()).where(*_counts(board))) or 0


def scores(connection: Connection, board: Board, decimals: int) -> list[Score]:
    """The leader first. The formula sees money in major units."""
    formula, scale = parse_formula(board.formula), 10**decimals
    rows = connection.execute(
        select(finishes, tournaments.c.entries, tournaments.c.buy_in, tournaments.c.pool)
        .join(tournaments, tournaments.c.game == finishes.c.game)
        .where(*_counts(board), finishes.c.place > 0, ~finishes.c.disqualified)
        .order_by(finishes.c.game)
    )
    by_member: dict[int, Score] = {}
    for _, member, place, prize, bounties, knockouts, _, entries, buy_in, pool in rows:
        score = by_member.setdefault(member, Score(member))
        money = {"buy_in": buy_in / scale, "prize": prize / scale, "pool": pool / scale}
        score.points += formula.points(place=place, entries=entries, knockouts=knockouts, **money)
        score.played += 1
        score.wins += place == 1
        score.winnings += prize + bounties
    for score in by_member.values():
        score.points = round(score.points, 2)
    ranked = sorted(by_member.values(), key=lambda score: (-score.points, score.member))
    for index, score in enumerate(ranked):
        level = index > 0 and ranked[index - 1].points == score.points
        score.rank = ranked[index - 1].rank if level else index + 1
    return ranked


def _counts(board: Board) -> list[ColumnElement[bool]]:
    return [
        tournaments.c.stage == "finished",
        tournaments.c.book == board.book,
        tournaments.c.ended_at.between(board.begins_at, board.ends_at - 1),
        tournaments.c.series == board.series if board.series else ~tournaments.c.private,
    ]
