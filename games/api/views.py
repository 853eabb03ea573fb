"""The page on which a member makes and revokes tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from games.api import tokens
from games.forms.fields import Text
from games.views.replies import submitted
from mafia_site.accounts.forms.credentials import CurrentPasswordForm
from mafia_site.accounts.models import User
from mafia_site.accounts.views.submissions import posted, signed_in, too_many


class TokenForm(CurrentPasswordForm):
    name = Text(label=gettext_lazy("What it is for"), max_length=60)
    field_order = ["name", "password"]

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.member = user


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def manage(request: HttpRequest) -> HttpResponse:
    if refusal := too_many(request, "change_password"):  # one allowance for guesses at it
        return refusal
    user = signed_in(request)
    form, made = TokenForm(user, posted(request)), list[str]()
    if submitted(form, lambda data: made.append(tokens.issue(user, data["name"]))):
        form = TokenForm(user, None)
    context = {"form": form, "made": made, "tokens": tokens.of_member(user)}
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest) -> HttpResponse:
    tokens.revoke(signed_in(request), request.POST.get("token", ""))
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
