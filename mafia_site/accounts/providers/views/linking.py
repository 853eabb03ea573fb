"""What a signed-in member does with a provider: link, unlink, and confirm that it is them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mafia_site.accounts.forms.credentials import CurrentPasswordForm
from mafia_site.accounts.providers import confirmation, linked
from mafia_site.accounts.providers.answers import Identity
from mafia_site.accounts.providers.configured import Provider
from mafia_site.accounts.providers.views import trips
from mafia_site.accounts.standing import RefusedError
from mafia_site.accounts.views.submissions import posted, signed_in, too_many


@trips.for_a_provider
@login_required
def link(request: HttpRequest, provider: Provider) -> HttpResponse:
    member = signed_in(request)
    if provider not in linked.not_yet(linked.of(member)):
        return redirect("account_security")
    if refusal := too_many(request, "change_password"):  # one allowance for guesses at it
        return refusal
    form = CurrentPasswordForm(member, posted(request))
    if form.is_valid():
        errand = trips.Errand("link", reverse("account_security"), member=member.pk)
        return trips.depart(request, provider, errand)
    return render(
        request, "accounts/providers/link.html", {"form": form, "provider": provider.name}
    )


def finish_linking(
    request: HttpRequest, provider: Provider, identity: Identity, errand: trips.Errand
) -> HttpResponse:
    try:
        linked.link(signed_in(request), provider, identity)
    except RefusedError as refusal:
        return trips.refused(request, _("Nothing was linked"), str(refusal), errand.back)
    messages.success(request, _("Linked. You can now sign in with %s.") % provider.name)
    return redirect("account_security")


@login_required
def unlink(request: HttpRequest, pk: int) -> HttpResponse:
    member = signed_in(request)
    account = next((each for each in linked.of(member) if each.pk == pk), None)
    if account is None and request.method == "GET":  # as after pressing Back
        return redirect("account_security")
    if account is None:
        raise Http404
    if refusal := too_many(request, "change_password"):
        return refusal
    form = CurrentPasswordForm(member, posted(request))
    if form.is_valid():
        try:
            linked.unlink(member, account, request.session.session_key)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Unlinked. Your other devices are signed out."))
            return redirect("account_security")
    context = {"form": form, "account": account, "is_last": linked.is_last_way_in(member, account)}
    return render(request, "accounts/providers/unlink.html", context)


@trips.for_a_provider
@require_POST
def confirm(request: HttpRequest, provider: Provider) -> HttpResponse:
    back = trips.next_page(request) or reverse("account_security")
    if not request.user.is_authenticated:
        return redirect_to_login(back)
    if refusal := too_many(request, "reauthenticate"):
        return refusal
    typed = confirmation.typed_in(request)
    errand = trips.Errand("confirm", back, member=request.user.pk, typed=typed)
    return trips.depart(request, provider, errand)


def finish_confirming(
    request: HttpRequest, provider: Provider, identity: Identity, errand: trips.Errand
) -> HttpResponse:
    if linked.holder(provider, identity) != request.user:
        reason = _("That is not the account that you have linked. Switch to yours at %s first.")
        return trips.refused(request, _("Not confirmed"), reason % provider.name, errand.back)
    confirmation.record(request, errand.typed)
    return HttpResponseRedirect(errand.back)
