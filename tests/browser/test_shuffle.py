"""The check of a shuffle, in a browser that kept the commitment and in one that did not."""

import hashlib
import json
from collections.abc import Callable, Iterator

import msgspec
import pytest
from playwright.sync_api import Page, Route, expect

from floorman.hand.variants import VARIANTS
from floorman.history.shuffle.check import faults_in
from tests.browser.at_table import Club, Room, choice, sign_in
from tests.history.proofs import TAMPERINGS, proof_of, tampered
from tests.history.random_hands import random_hands
from tests.serving import Server


@pytest.fixture(scope="module")
def club(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Club]:
    with Server(tmp_path_factory.mktemp("shuffle") / "room") as server:
        yield Club(server)


def test_a_player_checks_a_hand_against_what_their_browser_kept(
    club: Club, new_page: Callable[..., Page]
) -> None:
    room = Room(club, new_page)
    ann = room.seat("Ann")
    room.seat("Ben")
    first, _ = room.deal()
    choice(first, "Fold").click()
    expect(ann.locator('.hand-log [data-hand="2"]')).to_be_attached()
    ann.get_by_role("button", name="Menu").click()
    with ann.context.expect_page() as opened:
        ann.get_by_role("link", name="Your hands and their shuffles").click()
    for page in room.pages:
        page.close()
    ann = opened.value
    ann.get_by_role("link", name="Hand 1,").click()
    ann.add_init_script("delete Crypto.prototype.subtle")
    ann.get_by_role("link", name="Check the cards").click()
    verdict = ann.locator("#verdict")
    expect(verdict).to_contain_text("The cards check out")
    expect(verdict).to_contain_text("this browser kept at the deal")
    expect(ann.locator("#deck .own")).to_have_count(2)
    expect(ann.locator("#deck .sealed")).to_have_count(50)
    expect(ann.locator("#command")).to_contain_text("--commitment")

    elsewhere = sign_in(new_page(phone=True), club.member("Ann"))
    elsewhere.goto(ann.url)
    expect(elsewhere.locator("#verdict")).to_contain_text("kept no commitment")

    # A room that cheats answers with a sound proof of another deck.
    def other_deck(route: Route) -> None:
        route.fulfill(json=msgspec.to_builtins(tampered("holdem", "another deck")[1]))

    ann.route("**/proof", other_deck)
    ann.reload()
    expect(verdict).to_contain_text("The proof fails")
    expect(verdict).to_contain_text("not the one that was given at the deal")
    expect(verdict).to_contain_text("This browser saw")


def test_the_browser_judges_every_games_proofs_as_the_command_does(
    club: Club, new_page: Callable[..., Page]
) -> None:
    proofs = [proof_of(played, 0) for game in VARIANTS for played in random_hands(game, 20)]
    proofs += [tampered(game, how)[1] for game in VARIANTS for how in TAMPERINGS]
    cases = [
        (proof, {"streets": VARIANTS[proof.variant].streets, "deck": VARIANTS[proof.variant].deck})
        for proof in proofs
    ]
    messages = [bytes(range(length)) for length in range(130)]
    page = new_page()
    page.goto(club.server.url)
    faults, digests = page.evaluate(
        """async ([cases, messages]) => {
            const { faultsIn } = await import("/static/shuffle/check.js");
            const { sha256 } = await import("/static/shuffle/sha256.js");
            return [
                JSON.parse(cases).map(([proof, game]) => faultsIn(proof, game, null).sort()),
                messages.map(sha256),
            ];
        }""",
        [json.dumps(msgspec.to_builtins(cases)), [message.hex() for message in messages]],
    )
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]
    assert faults == [sorted(faults_in(proof)) for proof in proofs]
