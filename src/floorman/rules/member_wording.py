"""The clauses on who may register and play, and what the room records about them."""

from floorman.rules.settings import MemberRules
from floorman.rules.wording import counted, either


def member_clauses(rules: MemberRules) -> dict[str, str]:
    return {
        "MEM-1": either(
            rules.minimum_age > 0,
            f"You must be {rules.minimum_age} or older to register or to play. The room asks for "
            "your date of birth before you play for money.",
            "The room sets no minimum age.",
        ),
        "MEM-6": "Where a live event asks for identity, the desk records your name, when and "
        "where you were born, your document's type, series and number, a scan of it and your "
        "photo. "
        + either(
            rules.identity_years > 0,
            f"The room keeps them for {counted(rules.identity_years, 'year')} or more. ",
        )
        + "Showing a false document bars you from entry.",
        "MEM-7": "Under Account you can see, download and correct what the room holds about you, "
        "object to it, ask for it to be erased and refuse marketing. Records of identity stay for "
        "their set time. Every sanction is decided by a person, and never by the software.",
        "MEM-8": "The desk records whether you agree to be named in results, and to be filmed. "
        "If you agree, a live event's results give your name and city beside your prize.",
        "MEM-9": "The room may turn down anyone who asks to join, and may ban a member until a "
        "set date or for good.",
        "MEM-10": either(
            rules.staff_need_approval,
            "The room's staff and contractors, and their relatives, need a manager's approval "
            "to enter a live event or to play for money.",
            "The room's staff and contractors, and their relatives, may play like anyone else.",
        ),
        "MEM-11": "You may wear one sponsor's brand, which you must declare before the event "
        f"starts. A brand may be worn by up to {rules.brand_field_percent}% of the field, and by "
        f"{counted(rules.brand_at_televised_table, 'player')} at a televised table. If more want "
        "to and cannot settle it among themselves, they draw for it.",
        "FPL-5": "For unfair play the room may warn you, disqualify you, withhold a prize, freeze "
        "or confiscate your funds, close your account or ban you, or do several of these. You are "
        "told the reason.",
        "FPL-7": "The room may bar you from a table, a stake or a tournament, and may keep you "
        "and another member apart. You then share no cash table, and only one of you can enter an "
        "online tournament of one table. In a larger one you sit apart where the seats allow.",
        "FPL-8": "Staff take offensive chat or an offensive picture down as soon as they learn of "
        "it. It can cost you a warning, your picture, the use of chat, or your account.",
    }
