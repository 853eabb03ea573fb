"""Every member, by nickname. It tells nothing that their profiles do not."""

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
    query, after, before = (
        PlainText().to_python(request.GET.get(name, "")[:600]) for name in ("q", "after", "before")
    )
    # In the order of code points, names with the same start lie together in the index.
    key = F("name_key") if connection.vendor == "sqlite" else Collate("name_key", "C")
    found = User.objects.filter(is_active=True).annotate(key=key)
    if start := name_key(query) or query:
        found = found.filter(key__gte=start, key__lt=start + LAST_CHARACTER)
    page, links = keyset.page(found, "key", PER_PAGE, after=after or None, before=before or None)
    return render(request, "accounts/members.html", {"page": page, "links": links, "query": query})
