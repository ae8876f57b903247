"""The `floorman` command with a cheap password hash: the tests sign up hundreds of members."""


def main() -> None:
    from argon2 import PasswordHasher, profiles

    from floorman import cli, logs
    from floorman.office import passwords

    passwords._HASHER = PasswordHasher.from_parameters(profiles.CHEAPEST)
    logs.exception_text = str  # A test's room has no secrets, and its faults should be legible.
    cli.main()


if __name__ == "__main__":
    main()
