"""Signing in and registering through a provider."""

from dataclasses import asdict
from typing import Any

from allauth.account.utils import perform_login
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mafia_site.accounts import links
from mafia_site.accounts.forms.entrance import refuse_if_banned
from mafia_site.accounts.models import Link
from mafia_site.accounts.providers import linked
from mafia_site.accounts.providers.answers import Identity, ProviderError, Trouble
from mafia_site.accounts.providers.configured import Provider
from mafia_site.accounts.providers.forms import ProviderRegisterForm
from mafia_site.accounts.providers.views import trips
from mafia_site.accounts.views.registration import Register, dead_link
from mafia_site.accounts.views.submissions import too_many

NEWCOMER_SECONDS = 30 * 60
_NEWCOMER, _LINK = "provider_newcomer", "provider_link"


@trips.for_a_provider
@require_POST
def start(request: HttpRequest, provider: Provider) -> HttpResponse:
    then = trips.next_page(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(then or "/")
    if refusal := too_many(request, "login"):
        return refusal
    link = None
    if token := request.POST.get("token"):
        link = links.find(token, Link.Purpose.INVITATION, Link.Purpose.FIRST_ADMIN)
        if link is None:
            return dead_link(request)
        request.session[_LINK] = link.pk
    elif _LINK in request.session:  # A second try is made from the sign-in page.
        link = links.find_again(request.session[_LINK])
    request.session.set_expiry(NEWCOMER_SECONDS)  # A stranger's session need not be kept for long.
    back = reverse("account_login") + (f"?{urlencode({'next': then})}" if then else "")
    errand = trips.Errand("enter", back, then, link=link.pk if link else None)
    return trips.depart(request, provider, errand)


def finish(
    request: HttpRequest, provider: Provider, identity: Identity, errand: trips.Errand
) -> HttpResponse:
    member = linked.holder(provider, identity)
    if member is None:
        request.session[_NEWCOMER] = {
            "issuer": provider.issuer,
            "identity": asdict(identity),
            "errand": asdict(errand),
            "until": timezone.now().timestamp() + NEWCOMER_SECONDS,
        }
        return redirect("provider_register", provider.slug)
    try:
        refuse_if_banned(member)
    except ValidationError as ban:
        return trips.refused(request, _("You cannot sign in"), " ".join(ban.messages), "/")
    response: HttpResponse = perform_login(request, member, redirect_url=errand.next or None)
    return response


@trips.for_a_provider
def register(request: HttpRequest, provider: Provider) -> Any:
    held = request.session.get(_NEWCOMER)
    if request.user.is_authenticated:
        return redirect("/")
    if (
        not held
        or held["issuer"] != provider.issuer
        or held["until"] < timezone.now().timestamp()
        or linked.holder(provider, Identity(**held["identity"]))
    ):
        error = ProviderError(Trouble.OUT_OF_DATE)
        return trips.failed(request, provider, error, reverse("account_login"))
    errand = trips.Errand(**held["errand"])
    link = links.find_again(errand.link) if errand.link else None
    if errand.link and link is None:
        return dead_link(request)
    is_first = link is not None and link.purpose == Link.Purpose.FIRST_ADMIN
    return _Register.as_view(
        provider=provider,
        identity=Identity(**held["identity"]),
        link=link,
        success_url=reverse("admin_home") if is_first else errand.next or "/",
    )(request)


class _Register(Register):
    template_name = "accounts/providers/register.html"
    provider: Any = None
    identity: Any = None

    def get_form_class(self) -> type[ProviderRegisterForm]:
        return ProviderRegisterForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "provider": self.provider, "identity": self.identity}

    def closed(self) -> HttpResponse:
        advice = _(
            "No member has linked that account at %s. If you are a member, sign in another way and "
            "link it under Security."
        )
        messages.info(self.request, advice % self.provider.name)
        return super().closed()

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if self.request.user.is_authenticated:
            self.request.session.pop(_NEWCOMER, None)
        return response
