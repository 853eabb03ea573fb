"""Finding a member, and changing their standing."""

from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from mafia_site.accounts import links, passwords, policy, standing
from mafia_site.accounts.bans import terms
from mafia_site.accounts.forms.administration import BanForm
from mafia_site.accounts.forms.fields import PlainText
from mafia_site.accounts.models import User
from mafia_site.accounts.policy import admin_required
from mafia_site.accounts.views import shown_once
from mafia_site.accounts.views.submissions import posted, signed_in
from mafia_site.names import name_key

PER_PAGE = 50
CHANGES: dict[str, Callable[[User], None]] = {
    "approve-host": standing.approve_host,
    "unapprove-host": standing.unapprove_host,
    "make-admin": standing.make_admin,
    "unmake-admin": standing.unmake_admin,
    "unban": standing.unban,
}


@admin_required
def members(request: HttpRequest) -> HttpResponse:
    query = PlainText().to_python(request.GET.get("q"))[:254]
    found = User.objects.people().order_by("name_key")
    if query:
        found = found.filter(
            Q(name_key__contains=name_key(query) or query) | Q(email__icontains=query)
        )
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/admin_members.html", {"page": page, "query": query})


@admin_required
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(User.objects.people(), pk=pk)
    if change := CHANGES.get(request.POST.get("change", "")):
        return _apply(request, member, change)
    context = {"member": member, "policy": policy.current(), "until": terms.end_of(member)}
    return render(request, "accounts/admin_member.html", context)


@admin_required
def confirm_admin(request: HttpRequest, pk: int) -> HttpResponse:
    return render(
        request,
        "accounts/admin_role.html",
        {"member": get_object_or_404(User.objects.people(), pk=pk)},
    )


@admin_required
def ban(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(User.objects.people(), pk=pk)
    form = BanForm(posted(request), initial={"reason": member.ban_reason}, end=terms.end_of(member))
    if form.is_valid():
        # The form says which it was drawn for, so that a second ban never rewrites the first.
        act = standing.change_ban if "changing" in request.POST else standing.ban
        reason, until = form.cleaned_data["reason"], form.until()
        return _apply(request, member, lambda who: act(who, reason, until, signed_in(request)))
    context = {"member": member, "form": form, "until": form.end}
    return render(request, "accounts/admin_ban.html", context)


@admin_required
def recovery(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(User.objects.people(), pk=pk)
    if not member.is_active:
        messages.error(request, _("A banned member cannot sign in. Lift the ban first."))
        return redirect("admin_member", pk)
    if request.method == "POST":
        url = links.full_url(request, passwords.recovery_path(member, signed_in(request)))
        return shown_once.redirect_with(request, request.path, url)
    return shown_once.show(request, "accounts/admin_recovery.html", {"member": member})


def _apply(request: HttpRequest, member: User, change: Callable[[User], None]) -> HttpResponse:
    try:
        change(member)
    except standing.RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Saved."))
        if member == request.user and change is standing.unmake_admin:
            return redirect(member)
    return redirect("admin_member", member.pk)
