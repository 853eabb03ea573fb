"""What every page of one setup has in common."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from games.studio.access import Draft
from games.studio.drafting.sheet import Part, Sheet
from games.studio.selectors import checks


def sheet_for(request: HttpRequest, draft: Draft) -> Sheet:
    sheet, switch = checks.sheet_of(draft), request.GET.get("switch", "")
    if switch and switch not in sheet.whole["switches"]:
        raise Http404
    return Sheet(sheet.own, switch) if switch else sheet


def show(
    request: HttpRequest,
    draft: Draft,
    template: str,
    tab: str,
    on: Sheet | None = None,
    **more: Any,
) -> HttpResponse:
    context = {"draft": draft, "tab": tab, "checks": checks.of(draft.source), **more}
    if on and on.switch:
        context["switch"] = checks.link(draft, Sheet(on.own), Part("switches", on.switch))
        context["suffix"] = f"?{urlencode({'switch': on.switch})}"
        context["switch_key"] = on.switch
    return render(request, f"studio/{template}.html", context)
