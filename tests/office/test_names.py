import pytest

from floorman.office.names import clean_name, name_key
from floorman.refusal import Refusal


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Anna", "aNNA"),
        ("Anna", "\u0410nn\u0430"),
        ("Tom", "T0m"),
        ("Tom", "\u03a4\u039f\u039c"),
        ("Bill", "B1II"),
        ("Ivan", "I\u03bdan"),
        ("Zoë", "Zoe"),
        ("Łukasz", "Lukasz"),
        ("Mary Ann", "Mary-Ann."),
        ("Burns", "Bums"),
        ("Max", "Ｍａｘ"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Нина", "нина"),
        ("Strauß", "STRAUSS"),
    ],
)
def test_look_alike_names_share_a_key(one: str, other: str) -> None:
    assert name_key(clean_name(one)) == name_key(clean_name(other))


def test_different_names_do_not() -> None:
    names = ["Ann", "Anna", "Tom", "Tim", "Tom 2", "Tom 3", "李明", "李华", "राम", "रमा", "Нина"]
    assert len({name_key(name) for name in names}) == len(names)


def test_a_name_is_tidied() -> None:
    assert clean_name("  Zoe\u0308 \t Ｂ ❤\ufe0f") == "Zoë B ❤"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "letter or digit"),
        ("...", "letter or digit"),
        ("x" * 25, "at most 24"),
        ("\ufdfa\ufdfa", "at most 24"),
        ("An\u200bna", "invisible"),
        ("\u202eAnna", "invisible"),
        ("Anna\u3164", "invisible"),
        ("An\x00na", "control"),
        ("An\ud800", "control"),
        ("x" + "\u0301" * 9, "accents"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(typed: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        clean_name(typed)
