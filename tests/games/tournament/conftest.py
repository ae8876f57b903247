import pytest

from tests.games.tournament.directing import Tourney


@pytest.fixture
def tourney(club):
    return Tourney(club)
