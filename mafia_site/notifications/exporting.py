"""What a member has chosen about notices. Keys and secret addresses stay out of the file."""

from typing import Any

from mafia_site.accounts.models import User
from mafia_site.notifications import preferences


def of_member(user: User, **_more: Any) -> dict[str, object]:
    chosen = preferences.of(user)
    return {
        "notice-settings.json": {
            "turned_off": chosen.turned_off,
            "quiet_from": chosen.quiet_from,
            "quiet_until": chosen.quiet_until,
            "has_calendar": bool(chosen.calendar_token),
            "devices": list(user.devices.values("name", "added_at")),
        }
    }
