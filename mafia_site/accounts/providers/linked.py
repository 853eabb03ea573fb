"""The accounts that members have linked. Of each, only its id and its name are kept."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from mafia_site.accounts import alerts, sign_ins
from mafia_site.accounts.models import User
from mafia_site.accounts.providers.answers import Identity
from mafia_site.accounts.providers.configured import Provider
from mafia_site.accounts.standing import RefusedError, locked


@dataclass(frozen=True)
class Account:
    pk: int
    slug: str  # of its provider; empty if the operator has dropped that
    provider: str
    uid: str
    name: str
    since: datetime

    def __str__(self) -> str:
        return f"{self.provider} ({self.name})" if self.name else self.provider


def of(member: User) -> list[Account]:
    return [_account(row) for row in SocialAccount.objects.filter(user=member).order_by("pk")]


def usable(member: User) -> list[Account]:
    return [each for each in of(member) if each.slug]


def not_yet(accounts: list[Account]) -> list[Provider]:
    """The providers at which a member with these accounts can still link one."""
    taken = {each.slug for each in accounts}
    return [each for each in settings.SIGN_IN_PROVIDERS.values() if each.slug not in taken]


def is_last_way_in(member: User, account: Account) -> bool:
    return not member.has_usable_password() and usable(member) == [account]


def holder(provider: Provider, identity: Identity) -> User | None:
    rows = SocialAccount.objects.filter(provider=provider.issuer, uid=identity.uid)
    row = rows.select_related("user").first()
    return row.user if row else None


def store(member: User, provider: Provider, identity: Identity) -> Account:
    row = SocialAccount.objects.create(
        user=member, provider=provider.issuer, uid=identity.uid, extra_data={"name": identity.name}
    )
    return _account(row)


@transaction.atomic
def link(member: User, provider: Provider, identity: Identity) -> None:
    member = locked(member)
    if provider not in not_yet(of(member)):
        raise RefusedError(
            _("You have already linked an account at %s. Unlink that one first.") % provider.name
        )
    try:
        account = store(member, provider, identity)
    except IntegrityError:
        taken = _(
            "That account at %s is linked to another member. If that is you too, sign in with it "
            "and unlink it there first."
        )
        raise RefusedError(taken % provider.name) from None
    alerts.send(member, _("An account was linked"), _("%s can now sign in as you.") % account)


@transaction.atomic
def unlink(member: User, account: Account, session_key: str | None) -> None:
    """Ends the member's other sign-ins, since any of them may have come in by that account."""
    member = locked(member)
    if is_last_way_in(member, account):
        raise RefusedError(_("This is your only way to sign in. Set a password first."))
    deleted, _kinds = SocialAccount.objects.filter(user=member, pk=account.pk).delete()
    if deleted:
        sign_ins.end_others(member, session_key)
        text = _("%s can no longer sign in as you.") % account
        alerts.send(member, _("An account was unlinked"), text)


def remove_all(member: User) -> bool:
    """Whether there was anything to remove. The caller tells the member."""
    deleted, _kinds = SocialAccount.objects.filter(user=member).delete()
    return bool(deleted)


def exported(member: User) -> list[dict[str, object]]:
    return [
        {"provider": each.provider, "id": each.uid, "name": each.name, "linked_at": each.since}
        for each in of(member)
    ]


def _account(row: SocialAccount) -> Account:
    offered = {each.issuer: each for each in settings.SIGN_IN_PROVIDERS.values()}
    if provider := offered.get(row.provider):
        slug, name = provider.slug, provider.name
    else:
        slug, name = "", urlsplit(row.provider).hostname or row.provider.title()
    return Account(row.pk, slug, name, row.uid, row.extra_data.get("name", ""), row.date_joined)
