"""A member's sign-ins, and the second step that can guard them."""

from typing import Any

from allauth.account.stages import LoginStageController
from allauth.core import ratelimit
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from mafia_site.accounts import alerts, second_factor, sign_ins
from mafia_site.accounts.bans import terms
from mafia_site.accounts.forms.credentials import CurrentPasswordForm, TwoStepForm
from mafia_site.accounts.forms.second_factor import AddAppForm, CodeForm
from mafia_site.accounts.models import User
from mafia_site.accounts.providers import linked
from mafia_site.accounts.views import shown_once
from mafia_site.accounts.views.submissions import posted, signed_in, too_many

SET_UP_SECONDS = 30 * 60
_STARTED = "two_step_started"


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    member, key = signed_in(request), request.session.session_key
    if request.method == "POST":
        chosen = request.POST.get("end", "")
        sign_ins.end_others(member, key, None if chosen == "others" else chosen)
        messages.success(request, _("Signed out there."))
        return redirect("account_security")
    accounts = linked.of(member)
    context = {
        "sign_ins": sign_ins.of(member, key),
        "is_on": second_factor.is_on(member),
        "linked": accounts,
        "linkable": linked.not_yet(accounts),
    }
    return render(request, "accounts/security.html", context)


@login_required
def two_step(request: HttpRequest) -> HttpResponse:
    if refusal := too_many(request, "change_password"):  # It too tells a right password.
        return refusal
    member = signed_in(request)
    is_on = second_factor.is_on(member)
    form = (TwoStepForm if is_on else CurrentPasswordForm)(member, posted(request))
    if form.is_valid():
        match request.POST.get("do"), is_on:
            case "start", False:
                ActivateTOTPForm(user=member)  # This puts a new key in the session.
                request.session[_STARTED] = timezone.now().timestamp()
                return redirect("two_step_app")
            case "renew", True:
                return _renew_codes(request)
            case "stop", True:
                second_factor.turn_off(member)
                messages.success(request, _("Two-step sign-in is off."))
        return redirect("two_step")
    if shown_once.waiting(request):
        return shown_once.show(request, "accounts/recovery_codes.html", {})
    context = {"form": form, "is_on": is_on, "left": len(second_factor.unused_codes(member))}
    return render(request, "accounts/two_step.html", context)


@login_required
def add_app(request: HttpRequest) -> Any:
    waited = timezone.now().timestamp() - request.session.get(_STARTED, 0)
    if waited > SET_UP_SECONDS or second_factor.is_on(signed_in(request)):
        return redirect("two_step")
    return _AddApp.as_view()(request)


class _AddApp(ActivateTOTPView):  # type: ignore[misc]
    form_class = AddAppForm
    template_name = "accounts/two_step_app.html"

    def get_success_url(self) -> str:
        return reverse("two_step")

    @transaction.atomic
    def form_valid(self, form: AddAppForm) -> HttpResponse:
        member = User.objects.select_for_update().get(pk=self.request.user.pk)
        second_factor.remove(member)  # The same form may have been sent twice at once.
        super().form_valid(form)
        del self.request.session[_STARTED]
        CodeForm(form.cleaned_data, user=member).full_clean()  # This spends the code.
        alerts.send(member, _("Two-step sign-in is on"), _("Two-step sign-in was turned on."))
        return _show_codes(self.request)


@transaction.atomic
def _renew_codes(request: HttpRequest) -> HttpResponse:
    GenerateRecoveryCodesView.as_view(success_url=request.path)(request)
    alerts.send(
        signed_in(request), _("New recovery codes"), _("Your recovery codes were replaced.")
    )
    return _show_codes(request)


def ask_for_code(request: HttpRequest) -> Any:
    """allauth sends a member here between their password or provider and being signed in."""
    stage = LoginStageController.enter(request, "mfa_authenticate")
    if stage is None:
        return redirect("account_login")
    member = stage.login.user
    # By member, and apart from wrong passwords, so that only the password's holder can spend it.
    if request.method == "POST" and not ratelimit.consume(request, action="code", user=member):
        return render(request, "429.html", status=429)
    form = CodeForm(posted(request), user=member)
    if form.is_valid() and not member.is_active:  # since the first step
        form.add_error(None, terms.explain(member))
    elif form.is_valid():
        form.save()
        return stage.exit()
    return render(request, "accounts/ask_for_code.html", {"form": form})


def _show_codes(request: HttpRequest) -> HttpResponse:
    codes = second_factor.unused_codes(signed_in(request))
    return shown_once.redirect_with(request, reverse("two_step"), " ".join(codes))
