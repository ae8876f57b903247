import pytest

from scripts.reference import PAGES, current_text, path_of, promised, surface
from scripts.reference.promises import broken

UPDATE = "Run python -m scripts.reference, and read what it changes."


@pytest.mark.parametrize("page", PAGES)
def test_a_reference_page_is_current(page):
    assert path_of(page).read_text("utf-8") == current_text(page), UPDATE


def test_the_public_surface_keeps_its_promises_and_makes_no_unlisted_one():
    today = surface()
    assert broken(promised(), today) == [], "Programs and people rely on these."
    assert today == promised(), f"The public surface has grown. {UPDATE}"


BEFORE = {"sit is object", "sit needs amount", "sit.seat is integer", "sit.seat at most 9"}


@pytest.mark.parametrize(
    ("dropped", "added", "breaks"),
    [
        (["sit.seat is integer"], [], True),
        (["sit.seat is integer"], ["sit.seat is string"], True),
        ([], ["sit needs seat"], True),
        ([], ["sit.seat at least 1"], True),
        (["sit.seat at most 9"], ["sit.seat at most 8"], True),
        (["sit.seat at most 9"], ["sit.seat at most 10"], False),
        (["sit needs amount"], [], False),
        ([], ["sit.note is string", "sit.note at most 200"], False),
        ([], ["stand is object", "stand needs seat"], False),
    ],
)
def test_what_breaks_a_promise(dropped, added, breaks):
    assert bool(broken(BEFORE, BEFORE - {*dropped} | {*added})) == breaks
