"""Registering: openly, by invitation, or as the first administrator."""

from typing import Any

from allauth.account.views import SignupView
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from mafia_site.accounts import links, policy, standing
from mafia_site.accounts.forms.entrance import RegisterForm
from mafia_site.accounts.models import Link, SitePolicy, User


class Register(SignupView):  # type: ignore[misc]
    link: Link | None = None

    def is_open(self) -> bool:
        if self.link is None:
            return bool(super().is_open())
        closed = policy.current().registration == SitePolicy.Registration.CLOSED
        return self.link.purpose == Link.Purpose.FIRST_ADMIN or not closed

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", {"policy": policy.current()})

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "link": self.link}

    def form_valid(self, form: RegisterForm) -> Any:
        try:
            return super().form_valid(form)
        except links.SpentError:
            return dead_link(self.request)
        except IntegrityError:
            form.add_error("username", _("Someone has just taken that nickname."))
            return self.form_invalid(form)


def invitation(request: HttpRequest, token: str) -> Any:
    link = links.find(token, Link.Purpose.INVITATION)
    return Register.as_view(link=link)(request) if link else dead_link(request)


def first_admin(request: HttpRequest, token: str) -> Any:
    link = links.find(token, Link.Purpose.FIRST_ADMIN)
    if link is None:
        return dead_link(request)
    if not isinstance(request.user, User):
        return Register.as_view(link=link, success_url=reverse_lazy("admin_home"))(request)
    if request.method != "POST":
        return render(request, "accounts/first_admin.html")
    try:
        standing.make_first_admin(request.user, link)
    except links.SpentError:
        return dead_link(request)
    messages.success(request, _("You are now the site’s administrator."))
    return redirect("admin_home")


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
