"""The owner's pages for a webhook: its address and events, its secret, and its deliveries."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office.statement import NO_END
from floorman.office.webhooks import deliveries, hooks, messages
from floorman.office.webhooks.addresses import destination
from floorman.runtime.live import now_ms
from floorman.store import happenings
from floorman.web.forms import Form, Posted
from floorman.web.routes.account import Before
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/api/webhooks", dependencies=[needs("own")])

LISTED = 25
_OFFERED = {
    topic: meaning for topic, (meaning, _) in messages.TOPICS.items() if topic != "webhook.tested"
}


@router.get("")
async def new_webhook(visit: Visiting) -> Response:
    return visit.page("api/new_webhook.html", form=Form(), topics=_OFFERED)


@router.post("")
async def add_webhook(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        return _back_to(await visit.office.write(hooks.add, _wishes(form), visit.office.seal))
    return visit.page("api/new_webhook.html", form=form, topics=_OFFERED)


@router.get("/{webhook}")
async def webhook_page(visit: Visiting, webhook: Id, before: Before = NO_END) -> Response:
    hook = await visit.office.read(hooks.one, webhook)
    ticked = dict.fromkeys(await visit.office.read(hooks.topics_of, webhook), "on")
    form = Form(ticked | {"url": hook.url, "own_network": "on" * hook.own_network})
    return await _page(visit, webhook, form, before)


@router.post("/{webhook}")
async def change_webhook(visit: Visiting, webhook: Id, form: Posted) -> Response:
    with form.attempt():
        await visit.office.write(hooks.change, webhook, _wishes(form))
        return _back_to(webhook)
    return await _page(visit, webhook, form, NO_END)


@router.post("/{webhook}/control")
async def control_webhook(visit: Visiting, webhook: Id, form: Posted) -> Response:
    office = visit.office
    await office.read(hooks.one, webhook)
    match form.choice("do", ("test", "pause", "resume", "resend_failed", "new_secret", "remove")):
        case "test":
            await office.write(happenings.queue, [webhook], "webhook.tested", webhook, now_ms())
        case "pause" | "resume" as do:
            await office.write(hooks.pause, webhook, paused=do == "pause")
        case "resend_failed":
            await office.write(deliveries.resend_failed, webhook, now_ms())
        case "new_secret":
            await office.write(hooks.renew_secret, webhook, office.seal)
        case "remove":
            await office.write(hooks.remove, webhook)
            return redirect("/office/api")
    return _back_to(webhook)


@router.post("/{webhook}/deliveries/{delivery}")
async def resend_delivery(visit: Visiting, webhook: Id, delivery: Id) -> Response:
    await visit.office.write(deliveries.resend, webhook, delivery, now_ms())
    return _back_to(webhook)


def _wishes(form: Form) -> hooks.Wishes:
    url, own_network = form["url"].strip(), bool(form["own_network"])
    with form.blaming("url"):
        destination(url, own_network=own_network)
    topics = [topic for topic in _OFFERED if form[topic]]
    form.require("topics", bool(topics), "Tick at least one.")
    return hooks.Wishes(url, own_network, topics)


def _back_to(webhook: int) -> Response:
    return redirect(f"/office/api/webhooks/{webhook}")


async def _page(visit: Visit, webhook: int, form: Form, before: int) -> Response:
    office = visit.office
    hook = await office.read(hooks.one, webhook)
    key = hook.key(office.seal)
    listed = await office.read(deliveries.latest, webhook, LISTED + 1, before)
    return visit.page(
        "api/webhook.html",
        hook=hook,
        form=form,
        topics=_OFFERED,
        secret=key and messages.secret_text(key),
        deliveries=listed[:LISTED],
        more=len(listed) > LISTED,
        failed=(await office.read(deliveries.waiting_and_failed, webhook))[1],
        kept_days=deliveries.KEPT_DAYS,
    )
