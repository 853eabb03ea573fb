"""A member's notice settings, for their data export. Keys and secret URLs are left out."""

from typing import Any

from mafia_site.accounts.models import User
from mafia_site.notifications import preferences


def of_member(user: User, **_more: Any) -> dict[str, object]:
    chosen = preferences.of(user)
    return {
        "notice-settings.json": {
            "turned_off": chosen.turned_off,
            "hears_of_games": chosen.hears_of_games,
            "hears_of_replacements": chosen.hears_of_replacements,
            "quiet_from": chosen.quiet_from,
            "quiet_until": chosen.quiet_until,
            "has_calendar": bool(chosen.calendar_token),
            "devices": list(user.devices.values("name", "added_at")),
        }
    }
