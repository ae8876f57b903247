"""Indexing the hands of a room that is older than the index, once its schema is up to date."""

from sqlalchemy import Connection, insert, select

from floorman.games.terms import Terms
from floorman.money.transfers import MONEY
from floorman.store.cashier_schema import new_shares
from floorman.store.hand_index import TOURNAMENT_CHIPS, index_rows
from floorman.store.hands import game_terms, hand_at
from floorman.store.schema import hand_players, records


def index_old_hands(connection: Connection) -> None:
    books = {}
    places = select(records.c.game, records.c.table_no, records.c.seq)
    for game, table_no, seq in connection.execute(places.where(records.c.hand.is_not(None))).all():
        if game not in books:
            terms = game_terms(connection, game)
            books[game] = terms.book if isinstance(terms, Terms) else TOURNAMENT_CHIPS
        hand = hand_at(connection, game, table_no, seq)
        assert hand is not None
        rows = index_rows(hand, game, table_no, seq, books[game])
        connection.execute(insert(hand_players), [row._asdict() for row in rows])
    row, names = hand_players.c, ["member", "at", "rake"]
    raked = select(*(row[name] for name in names)).where(row.book == MONEY, row.rake > 0)
    connection.execute(insert(new_shares).from_select(names, raked))
