"""The clauses on who may register and play, and what the room records about them."""

from floorman.rules.settings import MemberRules
from floorman.rules.wording import ENGLISH, Translator, either


def member_clauses(rules: MemberRules, _: Translator = ENGLISH) -> dict[str, str]:
    return {
        "MEM-1": either(
            rules.minimum_age > 0,
            _(
                "You must be {minimum_age} or older to register or to play. The room asks for your "
                "date of birth before you play for money.",
                minimum_age=rules.minimum_age,
            ),
            _("The room sets no minimum age."),
        ),
        "MEM-6": _(
            "Where a live event asks for identity, the desk records your name, when and where you "
            "were born, your document's type, series and number, a scan of it and your photo."
        )
        + " "
        + either(
            rules.identity_years > 0,
            _(
                "The room keeps them for {years} or more.",
                years=_.plural("{n} year", "{n} years", rules.identity_years),
            )
            + " ",
        )
        + _("Showing a false document bars you from entry."),
        "MEM-7": _(
            "Under Account you can see, download and correct what the room holds about you, object "
            "to it, ask for it to be erased and refuse marketing. Records of identity stay for "
            "their set time. Every sanction is decided by a person, and never by the software."
        ),
        "MEM-8": _(
            "The desk records whether you agree to be named in results, and to be filmed. If you "
            "agree, a live event's results give your name and city beside your prize."
        ),
        "MEM-9": _(
            "The room may turn down anyone who asks to join, and may ban a member until a set date "
            "or for good."
        ),
        "MEM-10": either(
            rules.staff_need_approval,
            _(
                "The room's staff and contractors, and their relatives, need a manager's approval "
                "to enter a live event or to play for money."
            ),
            _("The room's staff and contractors, and their relatives, may play like anyone else."),
        ),
        "MEM-11": _(
            "You may wear one sponsor's brand, which you must declare before the event starts. A "
            "brand may be worn by up to {brand_field_percent}% of the field, and by {players} at a "
            "televised table. If more want to and cannot settle it among themselves, they draw "
            "for it.",
            brand_field_percent=rules.brand_field_percent,
            players=_.plural("{n} player", "{n} players", rules.brand_at_televised_table),
        ),
        "FPL-5": _(
            "For unfair play the room may warn you, disqualify you, withhold a prize, freeze or "
            "confiscate your funds, close your account or ban you, or do several of these. You are "
            "told the reason."
        ),
        "FPL-7": _(
            "The room may bar you from a table, a stake or a tournament, and may keep you and "
            "another member apart. You then share no cash table, and only one of you can enter an "
            "online tournament of one table. In a larger one you sit apart where the seats allow."
        ),
        "FPL-8": _(
            "Staff take offensive chat or an offensive picture down as soon as they learn of it. "
            "It can cost you a warning, your picture, the use of chat, or your account."
        ),
    }
