"""The application, and the one list of its routers."""

from fastapi import APIRouter, Depends, FastAPI

from floorman.refusal import Outage
from floorman.web import health
from floorman.web.api.serving import api_routes
from floorman.web.errors import EXPECTED, answer_error, answer_outage
from floorman.web.guard import Guard, answer_fault
from floorman.web.in_step import InStep
from floorman.web.routes import (
    account,
    api_tokens,
    appearance,
    audit,
    backups,
    calculators,
    case_decisions,
    cases,
    cash_floor,
    cashier,
    cashier_requests,
    complaints,
    conduct,
    entrance,
    floor,
    games,
    groups,
    hand_search,
    histories,
    hosting,
    house_rules,
    identity,
    installing,
    integrity,
    joining,
    language,
    leaderboards,
    live,
    live_cancel,
    live_chips,
    live_desk,
    live_floor,
    live_log,
    live_payouts,
    live_plan,
    live_public,
    live_sheet,
    lobby,
    logo,
    member_data,
    member_import,
    members,
    moving_in,
    own_data,
    own_limits,
    profile,
    rakeback,
    replayer,
    reports,
    results,
    rules_editor,
    rulings,
    schedule,
    security,
    settings,
    setup,
    staff,
    staff_log,
    stakes,
    statistics,
    tables,
    tickets,
    tills,
    today,
    tournament,
    tournament_lobby,
    tv,
    webhooks,
)
from floorman.web.site import Site
from floorman.web.sockets import feed_endpoint
from floorman.web.sockets.endpoint import serve_socket
from floorman.web.static_files import serve_static
from floorman.web.visit import checked_visit
from floorman.web.witness import Witness

ROUTERS = [
    entrance.router,
    setup.router,
    lobby.router,
    tables.router,
    games.router,
    account.router,
    histories.router,
    hand_search.router,
    replayer.router,
    complaints.router,
    integrity.router,
    cases.router,
    case_decisions.router,
    statistics.router,
    security.router,
    staff.router,
    staff_log.router,
    api_tokens.router,
    webhooks.router,
    audit.router,
    backups.router,
    stakes.router,
    floor.router,
    settings.router,
    today.router,
    reports.router,
    cashier_requests.router,
    tickets.router,
    rakeback.router,
    cashier.router,
    identity.router,
    member_import.router,
    members.router,
    conduct.router,
    joining.router,
    member_data.router,
    moving_in.router,
    own_data.router,
    own_limits.router,
    hosting.router,
    groups.router,
    results.router,
    profile.router,
    schedule.router,
    tournament.router,
    tournament_lobby.router,
    leaderboards.router,
    calculators.router,
    rulings.router,
    live_plan.router,
    live_public.router,
    live_sheet.router,
    tv.router,
    logo.router,
    installing.router,
    appearance.router,
    house_rules.router,
    rules_editor.router,
    language.router,
    live_desk.router,
    live_payouts.router,
    tills.router,
    live.router,
    cash_floor.router,
    live_floor.router,
    live_log.router,
    live_cancel.router,
    live_chips.router,
]

PAGES = APIRouter(dependencies=[Depends(checked_visit)])
for _router in ROUTERS:
    PAGES.include_router(_router)


def create_app(site: Site) -> FastAPI:
    app = FastAPI(title="Floorman", openapi_url=None)
    app.state.site = site
    app.add_middleware(InStep)
    app.add_middleware(Witness)
    app.add_middleware(Guard)
    for error in EXPECTED:
        app.add_exception_handler(error, answer_error)
    app.add_exception_handler(Outage, answer_outage)  # type: ignore[arg-type]
    app.add_exception_handler(Exception, answer_fault)
    app.router.add_route("/healthz", health.healthy)
    app.router.add_route("/readyz", health.ready)
    app.router.add_websocket_route("/ws", serve_socket)
    app.router.routes += feed_endpoint.router.routes
    app.router.routes += api_routes()
    # Pages are not compressed: their size would leak the tokens in them.
    app.router.add_route("/static/{name:path}", serve_static)
    app.router.routes += PAGES.routes
    return app
