from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from mafia_site.accounts import notices, policy
from mafia_site.accounts.models import SitePolicy


def site(request: HttpRequest) -> dict[str, Any]:
    """What the header needs. Templates call these on use, so a fragment costs no query."""
    return {
        "mail_enabled": settings.MAIL_ENABLED,
        "may_host": cache(lambda: policy.may_host(request.user)),
        "registration_open": cache(
            lambda: policy.current().registration == SitePolicy.Registration.OPEN
        ),
        "sign_in_providers": settings.SIGN_IN_PROVIDERS.values(),
        "unread_notices": cache(lambda: notices.unread_count(request.user)),
    }
