"""The `floorman` command with its real log, and faults that put secrets in their text.

The store fails for as long as the room's folder holds a file named `broken`.
"""

if __name__ == "__main__":
    import sys
    from pathlib import Path

    from argon2 import PasswordHasher, profiles

    from floorman.cards.deck import card_text
    from floorman.cli import main
    from floorman.games.cash import decide
    from floorman.games.commands import Act
    from floorman.office import claims, passwords
    from floorman.store.sql import SqlStore

    passwords._HASHER = PasswordHasher.from_parameters(profiles.CHEAPEST)
    act = decide._FOR_TABLE[Act]

    def act_unless_raising(game, table, command, step):
        if command.action == "raise":
            raise ValueError(f"{[*map(card_text, table.deal.hand.deck)]} at {table!r}")
        act(game, table, command, step)

    def unless_broken(method):
        def call(store, *arguments):
            if Path(sys.argv[sys.argv.index("--data") + 1], "broken").exists():
                raise ConnectionError(f"no room at postgresql://me:{'hunter'}2@db for {arguments}")
            return method(store, *arguments)

        return call

    SqlStore.commit = unless_broken(SqlStore.commit)
    SqlStore.open_games = unless_broken(SqlStore.open_games)
    decide._FOR_TABLE[Act] = act_unless_raising
    claims.look = lambda _connection, token, _now: {}[token]
    main()
