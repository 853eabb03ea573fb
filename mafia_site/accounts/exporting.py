"""A member's own data, as a zip file. Other apps add theirs on `member_exporting`."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

from mafia_site.accounts import avatars, signals
from mafia_site.accounts.models import User
from mafia_site.accounts.providers import linked

FIELDS = (
    *("username", "email", "pronouns", "time_zone", "signature", "location", "occupation"),
    *("interests", "motto", "avatar_description", "is_staff", "is_approved_host"),
    *("date_joined", "last_login"),
)


def archive(member: User) -> IO[bytes]:
    """An open file with no name, which is gone once it is closed."""
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED) as out:
        for name, content in _entries(member):
            if not isinstance(content, Path):
                out.writestr(name, content if isinstance(content, str) else _json(content))
            elif content.is_file():
                # Not `write`: a shared file's date would tell that someone had uploaded it before.
                out.writestr(name, content.read_bytes())
    file.seek(0)
    return file


def _json(content: object) -> str:
    return json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)


def _entries(member: User) -> Iterator[tuple[str, object]]:
    yield "account.json", {field: getattr(member, field) for field in FIELDS}
    yield "notices.json", list(member.notices.values("text", "path", "read", "created_at"))
    if accounts := linked.exported(member):
        yield "linked-accounts.json", accounts
    if bans := list(member.bans.order_by("pk").values("reason", "at", "until", "ended_at")):
        yield "bans.json", bans
    if member.avatar:
        yield "avatar.webp", avatars.file_of(member.avatar)
    answers: list[tuple[Any, Any]] = signals.member_exporting.send(sender=User, user=member)
    for _receiver, found in answers:
        yield from found.items() if isinstance(found, Mapping) else found
