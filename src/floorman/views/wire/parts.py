"""What every part of a message shares."""

from msgspec import Struct


class Part(Struct, omit_defaults=True, gc=False):
    pass


class Person(Part):
    id: int
    name: str
    avatar: str = ""
    """A URL; empty for none."""
    scripted: bool = False
