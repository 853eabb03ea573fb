"""A member's setups, starting one, and the format's reference."""

from importlib.resources import files

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import setups
from games.selectors.hosting import catalogue, reviews
from games.services.locking import Declined
from games.setups.definition import MOST_BYTES
from games.setups.schema import json_schema
from games.studio import access, services
from games.studio.forms.widgets import tidy
from games.studio.selectors import checks, listings, reference
from games.studio.views.frame import show
from mafia_site.accounts.views.submissions import signed_in


def blank() -> str:
    return files("games.studio.drafting").joinpath("blank.toml").read_text(encoding="utf-8")


@require_http_methods(["GET", "POST"])
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user, asked = signed_in(request), request.POST or request.GET
    key, name, error = tidy(asked.get("from", "")), tidy(asked.get("name", "")), ""
    start = catalogue.entry(key, user) if key else None
    if request.method == "POST":
        note = _("Copied from %s") % start.definition.name if start else _("Started blank")
        try:
            return redirect(services.create(user, start.source if start else blank(), note, name))
        except Declined as declined:
            error = str(declined)
    context = {
        "drafts": access.drafts_of(user).defer("source"),
        "reviewing": reviews.drafts_for(user),
        "starts": catalogue.choices(user, start),
        "start": key,
        "name": name,
        "error": error,
    }
    return render(request, "studio/home.html", context)


@require_http_methods(["GET", "POST"])
@login_required
def bring_in(request: HttpRequest) -> HttpResponse:
    upload, text, error = request.FILES.get("file"), request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            if not upload and not text.strip():
                raise Declined(_("Choose a file, or paste its text."))
            source = upload.read(MOST_BYTES + 1) if upload else text
            draft = services.create(signed_in(request), source, _("Imported"))
            setups.load(draft.source)
        except Declined as declined:
            error = str(declined)
        except setups.SetupError as mistake:
            messages.warning(request, _("It is imported, but has a mistake. %s") % mistake)
        if not error:
            return redirect(draft)
    return render(request, "studio/import.html", {"error": error, "text": text})


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    draft = access.own_draft(request, slug)
    sheet, found = checks.sheet_of(draft), checks.of(draft.source)
    roles = listings.sections(draft, sheet, "roles")[0].rows or []
    return show(
        request,
        draft,
        "overview",
        "overview",
        summary=sheet.whole.get("summary", ""),
        roles=roles[: listings.FEW],
        role_count=len(roles),
        mistakes=checks.links(draft, sheet, found.mistakes),
        warnings=checks.links(draft, sheet, found.warnings),
    )


@require_safe
def format_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "studio/format.html", {"tables": reference.tables(), "example": blank()})


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(json_schema(), json_dumps_params={"indent": 2})
