"""A member takes a copy of their data, or leaves."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from mafia_site.accounts import deletion, exporting
from mafia_site.accounts.forms.credentials import CurrentPasswordForm
from mafia_site.accounts.standing import RefusedError
from mafia_site.accounts.views.submissions import posted, signed_in, too_many


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/own_data.html")


@require_POST
@login_required
def export(request: HttpRequest) -> HttpResponseBase:
    if refusal := too_many(request, "export_data"):
        return refusal
    file = exporting.archive(signed_in(request))
    return FileResponse(file, as_attachment=True, filename="my-data.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    if refusal := too_many(request, "change_password"):  # one allowance for guesses at it
        return refusal
    form = CurrentPasswordForm(signed_in(request), posted(request))
    if form.is_valid():
        try:
            deletion.delete(form.member)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            request.user = AnonymousUser()
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("/")
    return render(request, "accounts/delete_account.html", {"form": form})
