"""Audits that the office asks for. Each is `floorman audit`, run beside the room."""

import asyncio
import logging

import msgspec

from floorman.office.chores import run_chore
from floorman.office.office import Office
from floorman.office.settings import AuditAsked, PastAudit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import fingerprint
from floorman.store.audit import Report

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 1
_AFTER_A_FAULT_SECONDS = 60


async def ask_for_audit(office: Office, since: str) -> None:
    """`since` is an earlier fingerprint, or empty."""
    if office.settings.audit_asked:
        raise Refusal("stale", "An audit is under way. Wait for it to end.")
    since = fingerprint.cleaned(since) if since.strip() else ""
    await office.change_settings(audit_asked=AuditAsked(now_ms(), since))


async def keep_auditing(office: Office) -> None:
    """Runs until it is cancelled. An audit that a restart cut short begins again."""
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        try:
            if asked := office.settings.audit_asked:
                outcome = await _audit(office, asked.since)
                await office.change_settings(audit_asked=None, last_audit=outcome)
        except Exception:
            log.exception("The audit could not be run, and will be tried again")
            await asyncio.sleep(_AFTER_A_FAULT_SECONDS)


async def _audit(office: Office, since: str) -> PastAudit:
    began = now_ms()
    flags = ["--json", "--fingerprint", *([f"--since={since}"] if since else [])]
    printed, failure = await run_chore("audit", f"--data={office.database.folder}", *flags)
    try:
        report = msgspec.json.decode(printed, type=Report)
    except msgspec.DecodeError:
        return PastAudit(began, since, failure=failure or "It gave no report.")
    return PastAudit(began, since, report.hands, tuple(report.faults), report.fingerprint)
