"""A TV's page and feeds, and the page on which staff pair screens with any live game."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.event.game import LiveEvent
from floorman.office import game_links, screens
from floorman.office.live_powers import check_may
from floorman.refusal import Refusal
from floorman.web.forms import Form, Posted
from floorman.web.routes.live_public import linked_number, public_link
from floorman.web.sockets.feed_endpoint import feed
from floorman.web.sockets.feeds import View
from floorman.web.tv_shows import SHOWS, tv_view
from floorman.web.visit import Id, Visit, Visiting, as_json, redirect

router = APIRouter()


@router.get("/tv")
async def tv(visit: Visiting) -> Response:
    return visit.page("live/tv.html", token="")


@router.get("/tv/{token}")
async def tv_by_link(visit: Visiting, token: str) -> Response:
    """For a device in someone's hand, which needs no pairing."""
    await _admit_by_link(visit, token)
    return visit.page("live/tv.html", token=token)


@router.get("/api/tv/{key}")
async def code_to_show(visit: Visiting, key: str) -> Response:
    """None once the screen is paired."""
    key_hash = screens.hash_of(key)
    if _game_shown(visit, key_hash) is not None:
        return as_json({"code": None})
    return as_json({"code": visit.site.pairing.code_for(key_hash, visit.network)})


@feed("tv")
async def _admit_paired(visit: Visit, key: str) -> tuple[int, View]:
    key_hash = screens.hash_of(key)
    if (game := _game_shown(visit, key_hash)) is None:
        raise Refusal("forbidden", "This screen is not paired.")
    visit.site.pairing.heard_from(key_hash)
    return game, tv_view


@feed("tv-by-link")
async def _admit_by_link(visit: Visit, token: str) -> tuple[int, View]:
    return (await visit.site.live_events.game(linked_number(visit, token))).id, tv_view


def _game_shown(visit: Visit, key_hash: str) -> int | None:
    with visit.office.database.read() as connection:
        return screens.game_shown(connection, key_hash)


@router.get("/live/{number}/screens")
async def screens_page(visit: Visiting, number: Id) -> Response:
    return await _screens_page(visit, await _run_by_visitor(visit, number), Form())


@router.post("/live/{number}/screens")
async def pair_screen(visit: Visiting, number: Id, form: Posted) -> Response:
    game, pairing = await _run_by_visitor(visit, number), visit.site.pairing
    if form["do"] == "gather":
        return await _gather_idle_screens(visit, game)
    with form.attempt():
        name = form.line("name", "A screen's name", screens.MAX_NAME_LENGTH, required=False)
        with form.blaming("code"):
            key_hash = pairing.screen_showing(form["code"], visit.me.id, visit.network)
        await visit.office.write(game_links.make_link, game.id)
        await visit.office.write(screens.pair, key_hash, game.host, game.id, name)
        pairing.heard_from(key_hash)
        return redirect(f"/live/{number}/screens")
    return await _screens_page(visit, game, form)


@router.post("/live/{number}/screens/{screen}")
async def change_screen(visit: Visiting, number: Id, screen: Id, form: Posted) -> Response:
    game, office = await _run_by_visitor(visit, number), visit.office
    with form.attempt():
        own = {each.id: each for each in await office.read(screens.screens_of, game.host)}
        if screen not in own:
            raise Refusal("not_found", "That screen has been removed.")
        if form["do"] == "remove":
            await office.write(screens.remove, screen)
            visit.site.pairing.forget(own[screen].key_hash)
        else:
            name = form.line(f"name_{screen}", "A screen's name", screens.MAX_NAME_LENGTH)
            on_offer = [*_games_to_show(visit, game), own[screen].game]
            if form[f"game_{screen}"] not in map(str, on_offer):
                raise Refusal("stale", "That game has closed. Choose another.")
            shown = int(form[f"game_{screen}"])
            await office.write(game_links.make_link, shown)
            await office.write(screens.change, screen, shown, name)
        visit.site.feeds.screens_changed()
        return redirect(f"/live/{number}/screens")
    return await _screens_page(visit, game, form)


async def _gather_idle_screens(visit: Visit, game: AnyVenueGame) -> Response:
    """Those left on a game that has closed, such as yesterday's flight."""
    office = visit.office
    await office.write(game_links.make_link, game.id)
    for screen in await office.read(screens.screens_of, game.host):
        if screen.game not in _games_to_show(visit, game):
            await office.write(screens.change, screen.id, game.id, screen.name)
    visit.site.feeds.screens_changed()
    return redirect(f"/live/{game.id}/screens")


async def _run_by_visitor(visit: Visit, number: int) -> AnyVenueGame:
    me, game = visit.me, await visit.site.live_events.game(number)
    check_may(me, game, "floor")
    return game


def _games_to_show(visit: Visit, game: AnyVenueGame) -> dict[int, str]:
    """The room's screens show the room's games, and a host's their own."""
    games = [game, *visit.office.live.room.venue.values()]
    return {each.id: SHOWS[type(each)].title(each) for each in games if each.host == game.host}


async def _screens_page(visit: Visit, game: AnyVenueGame, form: Form) -> Response:
    paired = await visit.office.read(screens.screens_of, game.host)
    for screen in paired:
        for field, value in ("name", screen.name), ("game", str(screen.game)):
            form[f"{field}_{screen.id}"] = form[f"{field}_{screen.id}"] or value
    return visit.page(
        "live/screens.html",
        event=game,
        is_event=isinstance(game, LiveEvent),
        show=SHOWS[type(game)],
        form=form,
        screens=paired,
        is_on=visit.site.pairing.is_on,
        games=_games_to_show(visit, game),
        token=await public_link(visit, game.id),
        link=visit.link,
    )
