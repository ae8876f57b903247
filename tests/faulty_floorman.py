"""The `floorman` command with its real log, and two faults that put secrets in their text."""

if __name__ == "__main__":
    from argon2 import PasswordHasher, profiles

    from floorman.cli import main
    from floorman.games.cash import decide
    from floorman.games.commands import Act
    from floorman.office import claims, passwords

    passwords._HASHER = PasswordHasher.from_parameters(profiles.CHEAPEST)
    act = decide._FOR_TABLE[Act]

    def act_unless_raising(game, table, command, step):
        if command.action == "raise":
            from floorman.cards.deck import card_text

            raise ValueError(f"{[*map(card_text, table.deal.hand.deck)]} at {table!r}")
        act(game, table, command, step)

    decide._FOR_TABLE[Act] = act_unless_raising
    claims.look = lambda _connection, token, _now: {}[token]
    main()
