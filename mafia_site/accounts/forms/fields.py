import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mafia_site import names
from mafia_site.accounts.models import User

UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")


class Uncut(forms.CharField):
    """Text that is refused whole when it is too long."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """A browser silently cuts a long paste at `maxlength`, so the server refuses it instead."""
        attrs = super().widget_attrs(widget)
        if isinstance(widget, forms.Textarea):
            attrs.pop("maxlength", None)
        return attrs


class PlainText(Uncut):
    """Drops what pasting brings along. Only a textarea keeps its line breaks."""

    default_error_messages = {
        "max_length": _("That is %(show_value)d characters, and the limit is %(limit_value)d.")
    }

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", UNPRINTABLE.sub("", str(value or "")))
        lines = text.splitlines() if isinstance(self.widget, forms.Textarea) else [text]
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())


class Email(PlainText, forms.EmailField):
    default_error_messages = {"invalid": _("An email address looks like name@example.org.")}

    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput(attrs={"autocomplete": "email"})
        super().__init__(max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).lower()


class Nickname(PlainText):
    default_error_messages = {"required": _("Choose a nickname.")}

    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "spellcheck": "false", "dir": "auto"}
        super().__init__(label=_("Nickname"), widget=forms.TextInput(attrs), **options)

    def clean(self, value: Any) -> str:
        name = names.tidy_name(super().clean(value))
        if problem := names.name_problem(name):
            raise forms.ValidationError(problem)
        return name


class PasswordWidget(forms.PasswordInput):
    """With a "Show password" box, which spares typing a new one twice."""

    template_name = "accounts/password_widget.html"


class Password(forms.CharField):
    def __init__(self, label: Any, *, new: bool = False, keep: bool = False) -> None:
        attrs = {"autocomplete": "new-password" if new else "current-password"}
        super().__init__(
            label=label,
            strip=False,
            help_text=_("8 characters or more, and hard to guess.") if new else "",
            widget=(PasswordWidget if new else forms.PasswordInput)(attrs, render_value=keep),
        )


def check_nickname_free(name: str, member: User | None = None) -> str:
    holder = User.objects.named(name).first()
    if holder and holder != member:
        raise forms.ValidationError(
            _("There is already a member called %(name)s. Choose another nickname."),
            params={"name": holder.username},
        )
    return name


def check_email_free(email: str, member: User | None = None) -> str:
    if email and any(holder != member for holder in User.objects.filter(email__iexact=email)):
        raise forms.ValidationError(_("Another account already has that email address."))
    return email
