"""Every member, by nickname. It tells nothing that their profiles do not, such as a ban."""

from django.db import connection
from django.db.models import F
from django.db.models.functions import Collate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from mafia_site import keyset
from mafia_site.accounts.forms.fields import PlainText
from mafia_site.accounts.models import User
from mafia_site.names import name_key

PER_PAGE = 50
LAST_CHARACTER = "\U0010ffff"


@require_safe
def members(request: HttpRequest) -> HttpResponse:
    query = PlainText().to_python(request.GET.get("q", "")[:254])
    start = name_key(query) or query
    after, before = (_key_within(start, request.GET.get(name)) for name in ("after", "before"))
    # In the order of code points, names with the same start lie together in the index.
    key = F("name_key") if connection.vendor == "sqlite" else Collate("name_key", "C")
    found = User.objects.people().annotate(key=key)
    span = (start, start + LAST_CHARACTER) if start else None
    page, links = keyset.page(found, "key", PER_PAGE, after=after, before=before, span=span)
    return render(request, "accounts/members.html", {"page": page, "links": links, "query": query})


def _key_within(start: str, given: str | None) -> str | None:
    key = PlainText().to_python((given or "")[:600])
    return key if key and key.startswith(start) else None
