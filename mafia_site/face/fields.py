"""What an administrator types: a colour, a list of links, and text with markup."""

import re
import unicodedata
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from mafia_site.accounts.forms.fields import UNPRINTABLE, PlainText

MOST_LINKS, LONGEST_LABEL, LONGEST_ADDRESS = 8, 40, 300
_SCHEME = re.compile(r"[a-z][a-z0-9+]*:(?![0-9])", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[(.*)\]\((\S+)\)")
_WEB_ADDRESS = re.compile(r"<?https?://\S+", re.IGNORECASE)
_SEPARATORS = " :|,;=-–—"


class Colour(PlainText):
    """Gives six hexadecimal digits, in lower case."""

    widget = forms.ColorInput

    def clean(self, value: Any) -> str:
        digits: str = super().clean(value).lower().removeprefix("#")
        if not re.fullmatch(r"([0-9a-f]{3}){0,2}", digits):
            raise forms.ValidationError(_("A colour looks like #1a56a8."))
        return "".join(digit * 2 for digit in digits) if len(digits) == 3 else digits


class Markup(PlainText):
    """Keeps blank lines and indents, since they mean something."""

    def to_python(self, value: Any) -> str:
        lines = UNPRINTABLE.sub("", str(value or "")).splitlines()
        return unicodedata.normalize("NFC", "\n".join(lines)).strip()


class Links(PlainText):
    """One link a line. Gives pairs of a label and an address."""

    def clean(self, value: Any) -> list[tuple[str, str]]:
        lines = super().clean(value).splitlines()
        if len(lines) > MOST_LINKS:
            raise forms.ValidationError(
                _("That is %(count)d links, and the limit is %(limit)d.")
                % {"count": len(lines), "limit": MOST_LINKS}
            )
        return [_link(line) for line in lines]


def _link(line: str) -> tuple[str, str]:
    label, address = _split(line)
    if not _SCHEME.match(address):
        address = f"https://{address}"
    said = {"line": line[:60], "label": LONGEST_LABEL, "address": LONGEST_ADDRESS}
    if len(address) > LONGEST_ADDRESS:
        raise forms.ValidationError(
            _("The address in “%(line)s” is over the limit of %(address)d characters.") % said
        )
    try:
        URLValidator(["http", "https"])(address)
    except forms.ValidationError:
        raise forms.ValidationError(
            _("“%(line)s” needs one web address, such as https://example.org.") % said
        ) from None
    if urlsplit(address).username is not None:
        raise forms.ValidationError(
            _("“%(line)s” has an email address or a password. Give a web page’s address.") % said
        )
    if _WEB_ADDRESS.search(label):
        raise forms.ValidationError(
            _("“%(line)s” has two addresses. Give each a line of its own.") % said
        )
    if len(label) > LONGEST_LABEL:
        raise forms.ValidationError(
            _("The label in “%(line)s” is over the limit of %(label)d characters.") % said
        )
    scheme, _colon, rest = address.partition(":")
    return label or str(urlsplit(address).hostname)[:LONGEST_LABEL], f"{scheme.lower()}:{rest}"


def _split(line: str) -> tuple[str, str]:
    """The label and the address, which may come in either order."""
    line = re.sub(r"^[-*•] ", "", line)
    if found := _MARKDOWN_LINK.fullmatch(line):
        return found[1].strip(), found[2]
    if found := _WEB_ADDRESS.search(line):
        label, address = line[: found.start()] + line[found.end() :], found[0]
    else:
        label, _space, address = line.rpartition(" ")
    address = address.strip("<>,;.(")
    if address.count(")") > address.count("("):  # The address was in brackets.
        label, address = label.rstrip("( "), address.removesuffix(")")
    return " ".join(label.split()).strip(_SEPARATORS), address
